//! A call of a library's function: the first of its spellings that the arguments fit, and what that gives.

use super::binding::{Call, LIKELY_SIZE, Matched, is_count};
use super::dialect::Language;
use super::fault::{Fault, Place, Result};
use super::graph::{Known, Seed, Term, Type, Value, common_size};
use super::object::{Argument, Builtin, Object};
use super::operators::{choices, operation};
use super::primitives::{cast, grid, min, number, select, typed, unary};
use super::spellings::{Library, Meaning};
use super::tokens::tail;
use crate::messages::phrase;

/// Why a function cannot be called, if that is its own doing rather than that of its arguments.
pub fn refusal(Builtin { written, library, rows }: &Builtin, place: Place) -> Option<Fault> {
    Some(place.fault(match rows[rows.len() - 1].meaning {
        Meaning::Whole => phrase::not_point_by_point(written),
        Meaning::Axis if *library == Library::R => {
            phrase::over_all_points(written, format!("p{written}"))
        }
        Meaning::Axis => phrase::over_all_points(written, format!("{}imum", tail(written))),
        Meaning::Frame => phrase::no_frames(),
        _ => return None,
    }))
}

impl Call<'_> {
    pub fn result(mut self) -> Result<Object> {
        let Builtin { written, rows, .. } = self.function;
        let mut fault = None;
        for row in rows.iter().filter(|row| !matches!(row.meaning, Meaning::Whole | Meaning::Axis))
        {
            if let Some(object) = self.of_any_arguments(row.meaning)? {
                return Ok(object);
            }
            match self.fit(row) {
                Ok(Some(fit)) => return self.apply(row.meaning, fit),
                Ok(None) => {}
                Err(error) => fault = Some(error),
            }
        }
        let usage = || self.place.fault(phrase::function_usage(rows[0].usage(written)));
        Err(fault.or_else(|| refusal(self.function, self.place)).unwrap_or_else(usage))
    }

    /// What the call gives, if its meaning is one that has no parameters.
    fn of_any_arguments(&mut self, meaning: Meaning) -> Result<Option<Object>> {
        let (written, arguments, place) = (&self.function.written, self.arguments, self.place);
        let named = |item: &Argument| Argument {
            keyword: item.keyword.clone().or(item.variable.clone()),
            ..item.clone()
        };
        Ok(Some(match meaning {
            Meaning::Vector
                if arguments
                    .iter()
                    .any(|item| item.value().is_ok_and(|value| value.size.is_some())) =>
            {
                return Err(place.fault(phrase::not_point_by_point(written)));
            }
            Meaning::Vector | Meaning::Record => Object::list(arguments.to_vec())?,
            Meaning::Frame => {
                let mut columns: Vec<Argument> = match arguments {
                    [Argument { object: Object::List(items), .. }] => items.to_vec(),
                    _ => arguments.iter().map(named).collect(),
                };
                let is_held =
                    |value: Value| !self.scope.holders(|held| held.step == value.step).is_empty();
                columns.retain(|column| !matches!(column.object, Object::None | Object::Text(_)));
                match columns.iter().all(|column| column.value().is_ok_and(is_held)) {
                    true => Object::list(columns)?,
                    false => return Err(place.fault(phrase::no_frames())),
                }
            }
            Meaning::Split => {
                let mut parts = Vec::new();
                for array in arguments.iter().filter(|argument| argument.keyword.is_none()) {
                    let whole = array.whole()?;
                    parts.extend(
                        [(); 2]
                            .map(|()| Argument { object: Object::Sample(whole), ..array.clone() }),
                    );
                }
                Object::list(parts)?
            }
            Meaning::Labels => Object::None,
            Meaning::Seed => {
                let value = arguments.first().and_then(|seed| seed.value().ok()?.number());
                let (function, after) = (written.clone(), self.graph.steps.len());
                self.graph.seeds.extend(value.map(|value| Seed { function, value, after, place }));
                Object::Path("np.random".to_owned())
            }
            // Parts of the points may be reshaped too.
            Meaning::Same | Meaning::Cast(Type::Float)
                if matches!(arguments, [Argument { object: Object::Sample(_), .. }, ..]) =>
            {
                arguments[0].object.clone()
            }
            _ => return Ok(None),
        }))
    }

    fn apply(&mut self, meaning: Meaning, fit: Matched) -> Result<Object> {
        let (place, start) = (self.place, self.graph.steps.len());
        let dtype = if let Meaning::Cast(dtype) = meaning { Some(dtype) } else { fit.dtype };
        let converted = |term: Term| dtype.into_iter().fold(term, |term, dtype| cast(dtype, term));
        let mut terms = fit.values.iter().cloned().map(Term::Values);
        let mut next = || terms.next().expect("a test counts the parameters of every row");
        let term = match (meaning, &fit.list) {
            // The length of a data frame is not the number of its columns.
            (Meaning::Length, Some(items)) if items.iter().any(|item| item.keyword.is_some()) => {
                return Err(place.fault(phrase::no_size()));
            }
            (Meaning::Length, Some(items)) => number(items.len() as f64),
            (Meaning::Same | Meaning::Cast(_), Some(items)) => {
                let each = |value: Value| {
                    Ok(Argument::new(
                        Object::Value(self.graph.add(converted(value.into()), place)?),
                        place,
                    ))
                };
                return Object::list(choices(items)?.into_iter().map(each).collect::<Result<_>>()?);
            }
            (_, Some(_)) => return Err(place.fault(phrase::no_lists())),
            (Meaning::Of0(f), _) => f(),
            (Meaning::Of1(f), _) => f(next()),
            (Meaning::Of2(f), _) => f(next(), next()),
            (Meaning::Of3(f), _) => f(next(), next(), next()),
            (Meaning::Of4(f), _) => f(next(), next(), next(), next()),
            (Meaning::IfElse, _) => select(next(), next(), next()),
            (Meaning::Unary(f), _) => unary(f, next()),
            (Meaning::Operator(sign), _) => operation(
                sign,
                [fit.values[0][0], fit.values[1][0]],
                self.scope.dialect.language,
                place,
            )?,
            (Meaning::Copy, _) => self.graph.copy(fit.values[0][0]).into(),
            (Meaning::Length, _) => {
                number(fit.values[0][0].size.ok_or_else(|| place.fault(phrase::no_size()))? as f64)
            }
            (Meaning::Range { reaches_end }, _) => {
                self.range(&fit.values.concat(), reaches_end)?.into()
            }
            _ => next(),
        };
        let value = self.graph.add(converted(term), place)?;
        let size = common_size(value.size, fit.size, place)?;
        if matches!(meaning, Meaning::IfElse) && fit.values[0][0].size != size {
            return Err(place.fault(phrase::single_condition()));
        }
        let draws: Vec<usize> =
            (start..self.graph.steps.len()).filter(|&k| self.graph.is_draw(k)).collect();
        if size.is_none() && !draws.is_empty() {
            self.check_choice(&fit)?;
            if self.function.library != Library::Plain || self.scope.has_star_import() {
                self.graph.single_draws.extend(draws);
            }
        }
        Ok(Object::Value(Value { size, ..value }))
    }

    /// In Python, `choice(3, n)` is more likely NumPy's, with its import in another cell, than a choice of 3 or n.
    fn check_choice(&self, fit: &Matched) -> Result<()> {
        match fit.values.first().map(Vec::as_slice) {
            Some([_, last])
                if self.scope.is_in(Language::Python)
                    && self.function.library == Library::Plain
                    && is_count(&self.arguments[0])
                    && last.number().is_some_and(|size| size >= LIKELY_SIZE) =>
            {
                Err(self.place.fault(phrase::choice_or_size()))
            }
            _ => Ok(()),
        }
    }

    /// The start, the end and the step are given, or the end alone.
    fn range(&mut self, given: &[Value], reaches_end: bool) -> Result<Value> {
        let numbers: Option<Vec<f64>> = given.iter().map(|value| value.number()).collect();
        let [start, stop, by] = match numbers.as_deref() {
            Some(&[start, stop, by]) => [start, stop, by],
            Some(&[stop]) => [f64::from(reaches_end), stop, 1.0],
            _ => [f64::NAN; 3],
        };
        // The slack lets an end that rounding has moved count as reached.
        let count = ((stop + if reaches_end { by * 1e-9 } else { 0.0 } - start) / by).ceil();
        if count.is_nan() || count < 1.0 {
            return Err(self.place.fault(phrase::empty_range()));
        }
        let rank =
            min(vec![unary(f64::floor, grid(number(0.0), number(count))), number(count - 1.0)]);
        let value = self.graph.add(typed(Type::Integer, rank) * by + start, self.place)?;
        Ok(Value { size: Some(count as usize), known: Known::Range { start, by }, ..value })
    }
}
