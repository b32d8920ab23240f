//! Which variables are the inputs, and which the targets: those that a cell plots, else those that it returns, else
//! those that are called so. Where that leaves a doubt, the error asks.

use super::cell::{Cell, Clue, Use, Variable};
use super::dialect::Language;
use super::fault::{Fault, Result};
use super::names::{Columns, Naming, is_input, is_target};
use crate::messages::error::Error;
use crate::messages::phrase;
use crate::messages::words::{listed, quoted};

/// `x` and `t` may name the inputs and the targets.
pub fn columns(cell: &Cell, x: Option<&[String]>, t: Option<&[String]>) -> Result<Columns> {
    let given = [positions(cell, "x", x)?, positions(cell, "t", t)?];
    if has_both_sides(&given) {
        return Ok(given);
    }
    let (named, plotted, returned) = (named(cell, &given), plotted(cell), returned(cell));
    let shown = if plotted.is_empty() { &returned } else { &plotted };
    if let Some(columns) = completed(cell, &given, shown) {
        return Ok(columns);
    } else if shown.is_empty() || !given.concat().is_empty() {
        return named;
    }
    let is_one_way =
        |[inputs, targets]: &&Columns| !is_in(cell, &plotted, &[targets.clone(), inputs.clone()]);
    let named = named.ok();
    if let Some(several) = named.as_ref().filter(|named| has_several(cell, named, &plotted)) {
        return Ok(several.clone());
    }
    // Where the names agree with what is shown, they may have a better word for the same points.
    let named = named.filter(|named| is_in(cell, shown, named));
    if let [only] = &shown[..] {
        return named.map_or(only.clone(), Ok);
    }
    // Among several plots, what is returned decides, and then the names.
    let both: Vec<&Columns> =
        plotted.iter().flatten().filter(|one| is_in(cell, &returned, one)).collect();
    let chosen = if let [only] = both[..] { Some(only) } else { named.as_ref() };
    chosen.filter(is_one_way).cloned().ok_or_else(|| {
        let unread = shown.iter().find_map(|one| one.clone().err());
        unread.unwrap_or_else(|| question(cell, shown.iter().flatten()))
    })
}

/// If one column is given, and is shown with just one other: the two of them.
fn completed(cell: &Cell, given: &Columns, shown: &[Result<Columns>]) -> Option<Columns> {
    let own = cell.steps(&given.concat());
    let partner =
        |pair: &Columns| (0..2).find(|&k| cell.steps(&pair[k]) == own).map(|k| pair[1 - k].clone());
    let [other] = &shown.iter().flatten().filter_map(partner).collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(given.clone().map(|side| if side.is_empty() { other.clone() } else { side }))
}

fn has_both_sides(columns: &Columns) -> bool {
    columns.iter().all(|side| !side.is_empty())
}

/// Whether one of these has the same points, under whatever names.
fn is_in(cell: &Cell, all: &[Result<Columns>], one: &Columns) -> bool {
    let is_same = |other: &Columns| (0..2).all(|k| cell.steps(&one[k]) == cell.steps(&other[k]));
    all.iter().flatten().any(is_same)
}

fn positions(cell: &Cell, option: &str, names: Option<&[String]>) -> Result<Vec<usize>> {
    let known = || cell.variables.iter().map(|variable| &variable.name);
    let position = |name: &String| match cell.unread.iter().find(|(unread, _)| unread == name) {
        Some((_, unread)) => Err(unread.fault.clone()),
        None => (known().position(|known| known == name)).ok_or_else(|| {
            Error::option(option, quoted(name), phrase::one_of(listed(known(), 30))).into()
        }),
    };
    names.unwrap_or_default().iter().map(position).collect()
}

fn question<'a>(cell: &Cell, choices: impl Iterator<Item = &'a Columns>) -> Fault {
    let names = |side: &[usize]| {
        side.iter().map(|&k| &cell.variables[k].name[..]).collect::<Vec<_>>().join(" ")
    };
    let choices: Vec<String> = choices
        .map(|[inputs, targets]| format!("{} → {}", names(inputs), names(targets)))
        .collect();
    let place = cell.clues.last().map_or(cell.end(), |clue| clue.place);
    place.fault(phrase::several_pairs(listed(choices.iter(), 4)))
}

/// Each once.
fn distinct(cell: &Cell, all: impl Iterator<Item = Result<Columns>>) -> Vec<Result<Columns>> {
    let mut kept: Vec<Result<Columns>> = Vec::new();
    for one in all {
        if !one.as_ref().is_ok_and(|one| is_in(cell, &kept, one)) {
            kept.push(one);
        }
    }
    kept
}

/// How much a plot looks like the data, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    SmoothLine,
    SmoothDots,
    NoisyLine,
    NoisyDots,
}

/// The pairs that are plotted most like data.
fn plotted(cell: &Cell) -> Vec<Result<Columns>> {
    // Points lie on a curve if they all follow from one draw or one grid.
    let is_noisy = |variables: &[usize]| cell.sources(variables).len() > 1;
    let mut ranked = Vec::new();
    for clue in cell.clues.iter().filter(|clue| matches!(clue.kind, Use::Dots | Use::Line)) {
        let pair = match clue.points.as_deref() {
            Ok(&[(_, x), (_, t)]) => Ok([vec![x], vec![t]]),
            Ok(_) => continue,
            Err(fault) => Err(fault.clone()),
        };
        let look = match (pair.as_ref().is_ok_and(|pair| !is_noisy(&pair.concat())), clue.kind) {
            (true, Use::Line) => Look::SmoothLine,
            (true, _) => Look::SmoothDots,
            (false, Use::Line) => Look::NoisyLine,
            (false, _) => Look::NoisyDots,
        };
        ranked.push((look, pair));
    }
    // In a cell that has noise, a smooth line is a guide.
    let has_noise = || {
        !cell.unread.iter().all(|(_, unread)| unread.is_by_product)
            || (0..cell.variables.len()).any(|k| is_noisy(&[k]))
    };
    let best = ranked
        .iter()
        .map(|(look, _)| *look)
        .max()
        .filter(|&look| look != Look::SmoothLine || !has_noise());
    distinct(cell, ranked.into_iter().filter(|(look, _)| Some(*look) == best).map(|(_, pair)| pair))
}

/// Whether these are several inputs or targets, of which the plots each show two. Branches that are plotted side by
/// side, as x1 against y1 and x2 against y2, are not.
fn has_several(cell: &Cell, named: &Columns, plotted: &[Result<Columns>]) -> bool {
    let steps = cell.steps(&named.concat());
    let is_within =
        |pair: &Columns| cell.steps(&pair.concat()).iter().all(|step| steps.contains(step));
    let sources = |pair: &Columns| cell.sources(&pair.concat());
    let first = plotted.iter().flatten().next().map(sources).unwrap_or_default();
    let is_joint = |pair: &Columns| {
        is_within(pair) && sources(pair).iter().any(|source| first.contains(source))
    };
    steps.len() > 2
        && !plotted.is_empty()
        && plotted.iter().all(|pair| pair.as_ref().is_ok_and(is_joint))
}

fn returned(cell: &Cell) -> Vec<Result<Columns>> {
    let counts = |clue: &&Clue<(Variable, usize)>| match (clue.kind, &clue.points) {
        (Use::Dots | Use::Line, _) => false,
        (_, Ok(points)) if points.len() < 2 => false,
        (Use::Outcome, _) => true,
        (_, Ok(points)) => stands_alone(cell, &points.iter().map(|&(_, k)| k).collect::<Vec<_>>()),
        (_, Err(_)) => true,
    };
    let columns = |clue: &Clue<(Variable, usize)>| {
        let (labels, variables): (Vec<Variable>, Vec<usize>) =
            clue.points.clone()?.into_iter().unzip();
        let named = Naming { variables: &labels, place: clue.place }.of_cell(&Columns::default());
        let of_variables =
            |columns: Columns| columns.map(|side| side.into_iter().map(|k| variables[k]).collect());
        let [forward, backward] = [[vec![0], vec![1]], [vec![1], vec![0]]];
        let is_pair = labels.len() == 2 && !clue.has_keys;
        match named {
            // `y, x = generate()` may turn the problem round, or only take the values as they come.
            Ok(named) if named == backward && clue.kind == Use::Named && is_pair => {
                Err(question(cell, [forward, backward].map(of_variables).iter()))
            }
            Ok(named) if has_both_sides(&named) && !is_pair => Ok(of_variables(named)),
            _ if labels.len() == 2 => Ok(of_variables(forward)),
            _ => Err(clue.place.fault(phrase::several_choices(
                listed(labels.iter().map(|one| &one.name), 10),
                "t",
            ))),
        }
    };
    distinct(cell, cell.clues.iter().filter(counts).map(columns))
}

/// Whether these are more than the parts of something else, as a mean and an SD are that a helper gives for each x.
fn stands_alone(cell: &Cell, variables: &[usize]) -> bool {
    let steps = cell.steps(variables);
    let behind = cell.graph.ancestors(&steps);
    let is_tied = |other: &Variable| match behind.contains(&other.value.step) {
        true => is_input(&other.name) && other.value.constant().is_none(),
        false => cell.graph.ancestors(&[other.value.step]).iter().any(|step| steps.contains(step)),
    };
    let is_unread =
        cell.unread.iter().any(|(_, unread)| unread.holds_points && !unread.is_by_product);
    !is_unread
        && !cell.variables.iter().filter(|other| !steps.contains(&other.value.step)).any(is_tied)
}

fn named(cell: &Cell, given: &Columns) -> Result<Columns> {
    let names = Naming { variables: &cell.variables, place: cell.end() };
    let plain = names.of_arithmetic(given, cell.last);
    if cell.dialect.is_arithmetic
        && !cell.has_arrays()
        && cell.unread.is_empty()
        && has_both_sides(&plain)
    {
        return Ok(plain);
    }
    // A line that could not be read may have made the data.
    let is_column = |stem: &str| is_input(stem) || is_target(stem);
    let mut unread = cell.unread.iter().filter(|(_, unread)| !unread.is_by_product);
    if let Some((_, unread)) = unread.clone().find(|(name, unread)| {
        unread.holds_points || is_column(name.trim_end_matches(char::is_numeric))
    }) {
        return Err(unread.fault.clone());
    }
    let [inputs, mut targets] = names.of_cell(given)?;
    if inputs.is_empty() || targets.is_empty() {
        if let Some((_, unread)) =
            unread.next().or(cell.unread.iter().find(|(name, unread)| {
                unread.holds_points && (inputs.is_empty() || is_column(name))
            }))
        {
            return Err(unread.fault.clone());
        }
        targets = names.drawn_beside(&inputs);
        match (&inputs[..], &targets[..]) {
            ([], _) => return Err(cell.end().fault(phrase::no_input())),
            (_, [_]) => {}
            _ => return Err(cell.end().fault(phrase::no_target())),
        }
    }
    // Our own notation says that t or the last variable is the target, whatever else there is.
    let is_settled = cell.dialect.language == Language::Plain
        && !cell.has_arrays()
        && (names.numbered("t", &targets) == targets || targets == cell.last.as_slice());
    let columns = [inputs, targets];
    if is_settled || !given[1].is_empty() {
        Ok(columns)
    } else {
        check_rivals(cell, &columns).map(|()| columns)
    }
}

/// Asks, if another variable has as good a claim as the column that its name has chosen.
fn check_rivals(cell: &Cell, columns: &Columns) -> Result<()> {
    let [inputs, targets] = columns.each_ref().map(|side| cell.steps(side));
    let graph = &cell.graph;
    let mut is_used = vec![false; graph.steps.len()];
    graph
        .ancestors(&cell.steps(&columns.concat()))
        .into_iter()
        .for_each(|step| is_used[step] = true);
    let (of_inputs, of_targets) = (graph.sources(&inputs), graph.sources(&targets));
    let has_no_noise = of_targets.iter().all(|source| of_inputs.contains(source));
    // Where the target is the cause of a noisy input, other effects of it are no rivals.
    let is_cause = has_no_noise && of_targets.len() < of_inputs.len();
    for k in
        (Naming { variables: &cell.variables, place: cell.end() }).drawn_beside(&columns.concat())
    {
        let Variable { name, place, value } = &cell.variables[k];
        let own = graph.ancestors(&[value.step]);
        let is_from = |steps: &[usize]| steps.iter().any(|step| own.contains(step));
        let is_noisier = own.iter().any(|&step| graph.is_draw(step) && !is_used[step]);
        let is_like_x = is_input(name) || name.starts_with(['x', 'X']);
        let (rivals, option) = match () {
            // x_new = y turns the problem round.
            () if targets.contains(&value.step) && is_like_x => (&columns[0], "x"),
            () if is_used[value.step] => continue,
            () if is_noisier && is_from(&inputs) && is_like_x => (&columns[0], "x"),
            () if is_noisier && is_from(&inputs) && has_no_noise => (&columns[1], "t"),
            () if is_noisier && is_from(&targets) && !is_cause => (&columns[1], "t"),
            // Beside t, there is a y of the same points.
            () if is_target(name)
                && own.iter().any(|&step| is_used[step] && graph.is_source(step)) =>
            {
                (&columns[1], "t")
            }
            () => continue,
        };
        let names = rivals.iter().map(|&k| &cell.variables[k].name).chain([name]);
        return Err(place.fault(phrase::several_choices(listed(names, 10), option)));
    }
    Ok(())
}
