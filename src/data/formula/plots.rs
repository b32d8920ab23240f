//! Which parts of a statement are plotted against each other, in Matplotlib, seaborn, pandas, R and ggplot.

use super::dialect::Language;
use super::statements::{arguments, calls, find, inside, parts};
use super::tokens::{Kind, Token, head, is_among, tail};

/// The functions that draw a dot for each point, and those that may draw a line instead.
const DOTS: &str = "scatter scatterplot regplot jointplot relplot lmplot hexbin hist2d kdeplot histplot points qplot aes smoothScatter";
const LINES: &str = "plot lines lineplot semilogx semilogy loglog errorbar";
/// No statement has more calls of them, and each has to look through all that stands before it.
const MOST_PLOTS: usize = 8;

pub struct Plot<'a> {
    pub function: &'a str,
    /// What goes across and what goes up, or one list that has both.
    pub axes: Vec<&'a [Token]>,
    /// The data frame whose columns they may name.
    pub frame: Option<&'a [Token]>,
    pub is_dots: bool,
}

impl Plot<'_> {
    /// Whether both axes are variables under one index, as in `x[mask], y[mask]`. That shows some of their points.
    pub fn is_subset(&self) -> bool {
        let index = |axis: &[Token]| {
            let is_indexed = axis.len() > 2
                && axis[1].sign() == "["
                && inside(&axis[1..]).len() + 3 == axis.len();
            // x[mask, 0] and y[mask] are the same rows.
            is_indexed.then(|| {
                parts(inside(&axis[1..])).first().map(|rows| {
                    rows[..rows.len() - 1]
                        .iter()
                        .map(|token| token.kind.clone())
                        .collect::<Vec<_>>()
                })
            })
        };
        matches!(self.axes[..], [across, up] if index(across).is_some() && index(across) == index(up))
    }
}

pub fn is_plot(name: &str) -> bool {
    is_among(tail(name), DOTS) || is_among(tail(name), LINES)
}

pub fn plots(tokens: &[Token], language: Language) -> Vec<Plot<'_>> {
    let mut plots = Vec::new();
    for (i, name, _) in calls(tokens).filter(|(_, name, _)| is_plot(name)).take(MOST_PLOTS) {
        let (named, mut unnamed) = arguments(&tokens[i + 1..]);
        let keyword =
            |name: &str| named.iter().find(|part| part[0].is_among(name)).map(|part| &part[2..]);
        let style = |part: &[Token]| {
            if let Kind::Quote(style) = &part[0].kind { Some(style.clone()) } else { None }
        };
        // R's plot draws dots unless its type says otherwise, and Matplotlib's only with a marker.
        let is_dots = |format: Option<String>| match tail(name) {
            "plot" if language == Language::R => {
                keyword("type").and_then(style).is_none_or(|kind| kind == "p")
            }
            own if !is_among(own, DOTS) => {
                keyword("marker kind fmt").is_some()
                    || format.is_some_and(|format| {
                        !format.contains(['-', ':'])
                            && format.contains(|c| ".,ox+*sdv^".contains(c))
                    })
            }
            _ => true,
        };
        let tilde = unnamed.first().and_then(|part| find(part, "~")).filter(|&tilde| tilde > 0);
        let given = match tilde {
            Some(tilde) => {
                Some(unnamed.remove(0)).map(|part| vec![&part[tilde + 1..], &part[..=tilde]])
            }
            None if keyword("y").is_some() => {
                let across =
                    keyword("x").or_else(|| (!unnamed.is_empty()).then(|| unnamed.remove(0)));
                Some(across.into_iter().chain(keyword("y")).collect())
            }
            // With a data frame, texts are the names of its columns.
            None if unnamed.len() > 1 && style(unnamed[0]).is_some() => {
                Some(unnamed.drain(..2).collect())
            }
            None => None,
        };
        let frame = keyword("data").or_else(|| frame_around(tokens, i));
        if let Some(axes) = given {
            let frame = frame.or(unnamed.first().copied());
            plots.push(Plot { function: name, axes, frame, is_dots: is_dots(None) });
            continue;
        }
        // One call of `plot` may have several pairs, each with its format.
        for run in unnamed.split_inclusive(|part| style(part).is_some()) {
            let format = run.last().and_then(|part| style(part));
            let arrays = &run[..run.len() - usize::from(format.is_some())];
            let is_dots = is_dots(format);
            let pairs = match *arrays {
                // On axes of three dimensions, the last goes up.
                [x, y, z] if head(name) != "plt" && z[0].name().is_some() => {
                    vec![vec![x, z], vec![y, z]]
                }
                _ => arrays.chunks(2).map(<[_]>::to_vec).collect(),
            };
            plots.extend(pairs.into_iter().map(|axes| Plot {
                function: name,
                axes,
                frame,
                is_dots,
            }));
        }
    }
    plots
}

/// The data frame that a pipe, `ggplot` or `with` gives to the plot at this position.
fn frame_around(tokens: &[Token], position: usize) -> Option<&[Token]> {
    if let Some(pipe) =
        tokens[..position].iter().rposition(|token| matches!(token.sign(), "%>%" | "|>"))
    {
        return Some(&tokens[..=pipe]);
    }
    let frame_of = |(i, ..): (usize, &str, bool)| {
        let (named, unnamed) = arguments(&tokens[i + 1..]);
        let data = named.into_iter().find(|part| part[0].is_among("data")).map(|part| &part[2..]);
        data.or(unnamed.first().copied().filter(|part| !part[0].is_among("aes")))
    };
    let is_around = |&(i, name, _): &(usize, &str, bool)| {
        name == "ggplot"
            || ((name == "with" || name.starts_with("geom_"))
                && position <= i + inside(&tokens[i + 1..]).len())
    };
    calls(tokens).take_while(|&(i, ..)| i < position).filter(is_around).filter_map(frame_of).last()
}
