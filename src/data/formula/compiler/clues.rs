//! Takes note of the points that the text plots and returns.

use super::Compiler;
use crate::data::formula::cell::{Clue, Shown, Use, Variable};
use crate::data::formula::fault::{Place, Result};
use crate::data::formula::object::{Argument, Object};
use crate::data::formula::plots::Plot;
use crate::data::formula::tokens::Token;

impl Compiler {
    pub(super) fn note_returned(&mut self, kind: Use, items: &[Argument], place: Place) {
        let counts = |item: &&Argument| {
            item.object.holds_points() || matches!(item.object, Object::Unread(_))
        };
        let items: Vec<&Argument> = items.iter().filter(counts).collect();
        if self.scope.frame() == 0 && items.len() > 1 {
            let points = self.shown(&items);
            // Names that the caller and the function agree on say more than their order does.
            let is_agreed = |item: &&Argument| kind != Use::Named || item.keyword == item.variable;
            let has_keys = items[0].keyword.is_some() && items.iter().all(is_agreed);
            self.clues.push(Clue { kind, place, has_keys, points });
        }
    }

    pub(super) fn note_plotted(&mut self, plot: &Plot) {
        let owner = self.scope.owner(plot.function).1.filter(|owner| owner.holds_points()).cloned();
        let frame = plot.frame.map(|tokens| self.object(tokens, false)).or(owner.map(Ok));
        let axes =
            frame.unwrap_or(Ok(Object::None)).and_then(|frame| self.axes(plot, frame.known()?));
        let is_points = |axis: &Argument| {
            axis.object.points().is_some() || matches!(axis.object, Object::Unread(_))
        };
        let points = match axes {
            Ok(axes) if axes.len() == 2 && axes.iter().all(is_points) => {
                self.shown(&[&axes[0], &axes[1]])
            }
            Err(fault) if plot.axes.len() == 2 => Err(fault),
            _ => return,
        };
        // A line that cannot be read is a fit or a guide if it follows from its input, as `f(x)` does.
        let is_of_others = |token: &Token| {
            let holds_points =
                token.name().and_then(|name| self.scope.owner(name).1?.points()).is_some();
            holds_points && plot.axes[0].iter().all(|across| across.kind != token.kind)
        };
        if plot.is_dots || points.is_ok() || plot.axes[plot.axes.len() - 1].iter().any(is_of_others)
        {
            let kind = if plot.is_dots { Use::Dots } else { Use::Line };
            self.clues.push(Clue { kind, place: plot.axes[0][0].place, has_keys: false, points });
        }
    }

    fn axes(&mut self, plot: &Plot, frame: &Object) -> Result<Vec<Argument>> {
        self.scope.enter(self.scope.frame());
        for column in frame.items() {
            self.scope.set(
                column.keyword.as_deref().unwrap_or_default(),
                column.object.clone(),
                column.place,
            );
        }
        let axis = |tokens: &&[Token]| {
            let tokens = &tokens[usize::from(tokens[0].sign() == "*")..];
            let whole = self.scope.get(tokens[0].name().unwrap_or_default());
            let whole = whole.filter(|whole| plot.is_subset() && whole.points().is_some()).cloned();
            let object = match whole.map_or_else(|| self.object(tokens, false), Ok)? {
                Object::Text(column) => frame.entry(&column).cloned().unwrap_or(Object::None),
                object => object,
            };
            let variable = tokens[0].name().map(|name| self.scope.owner(name).0.to_owned());
            let variable =
                variable.filter(|name| self.scope.get(name).and_then(Object::points).is_some());
            Ok(Argument { variable, ..Argument::new(object, tokens[0].place) })
        };
        let axes: Result<Vec<Argument>> = plot.axes.iter().map(axis).collect();
        self.scope.leave();
        axes.map(|axes| if let [both] = &axes[..] { both.object.items().to_vec() } else { axes })
    }

    /// These items' points, each once. Those with no name of their own are called x and then y.
    fn shown(&self, items: &[&Argument]) -> Result<Vec<Shown>> {
        let mut all: Vec<Shown> = Vec::new();
        for item in items {
            let value = item.whole()?;
            let name = item.keyword.as_ref().or(item.variable.as_ref());
            let holders = self.scope.globals().iter().filter(
                |binding| matches!(binding.object, Object::Value(held) if held.step == value.step),
            );
            let holder = holders
                .min_by_key(|binding| Some(&binding.name) != name)
                .map(|binding| binding.name.clone());
            let name =
                name.map_or(if all.is_empty() { "x" } else { "y" }, String::as_str).to_owned();
            if all.iter().all(|shown| shown.label.value.step != value.step) {
                all.push(Shown { label: Variable { name, place: item.place, value }, holder });
            }
        }
        Ok(all)
    }
}
