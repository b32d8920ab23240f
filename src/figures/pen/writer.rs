//! Writing by sampling: draw the next move from the mixture, make it, and ask again.

use std::ops::RangeInclusive;

use ndarray::aview1;

use crate::data::Data;
use crate::data::handwriting::{Mark, inputs};
use crate::figures::plot::frame::{Range, extent};
use crate::math::random::{Random, Stream};
use crate::messages::error::Result;
use crate::mixture::Mixture;
use crate::model::Model;
use crate::model::options::ResolvedOptions;

/// A line ends after this many moves, even if the pen has gone round and round in one place.
const MOST_MOVES: f64 = 900.0;

/// What the training line kept to. A network that has not yet learnt as much is held to it.
pub struct Bounds {
    pub heights: Range,
    moves: [Range; 2],
}

impl Bounds {
    pub fn of(data: &Data) -> Self {
        let range = |values: ndarray::ArrayView1<f64>| extent(&mut values.iter().copied(), 0.0);
        Self { heights: range(data.x.column(0)), moves: [0, 1].map(|k| range(data.t.column(k))) }
    }
}

pub fn next_move(model: &Model, marks: &[Mark]) -> Result<Mixture> {
    model.predict(aview1(&inputs(marks)))
}

/// One line of writing. It keeps its marks, so the early ones show what the network knew at the time.
pub struct Writer {
    pub marks: Vec<Mark>,
    random: Random,
}

impl Writer {
    pub fn new(seed: u64) -> Self {
        Self {
            marks: vec![Mark { at: [0.0; 2], is_lifted: true }],
            random: Random::new(seed, Stream::Samples),
        }
    }

    pub fn tip(&self) -> [f64; 2] {
        self.marks[self.marks.len() - 1].at
    }

    /// The marks up to the first that is this many steps along the line.
    pub fn until(&self, x: f64) -> &[Mark] {
        let last = self.marks.iter().position(|mark| mark.at[0] >= x);
        &self.marks[..=last.unwrap_or(self.marks.len() - 1)]
    }

    /// Writes on, up to this share of a line that is `width` steps wide.
    pub fn write(
        &mut self,
        model: &Model,
        bounds: &Bounds,
        temperature: f64,
        width: f64,
        share: f64,
    ) -> Result<()> {
        while self.tip()[0] < share * width && (self.marks.len() as f64) < share * MOST_MOVES {
            let t = next_move(model, &self.marks)?.draw(1, temperature, &mut self.random);
            let within = |value: f64, [low, high]: Range| value.max(low).min(high);
            let [x, y] = [0, 1].map(|k| self.tip()[k] + within(t[[0, k]], bounds.moves[k]));
            let at = [within(x, [0.0, width]), within(y, bounds.heights)];
            self.marks.push(Mark { at, is_lifted: t[[0, 2]] > 0.5 });
        }
        Ok(())
    }
}

/// Which run's network writes, how freely, and how wide its lines are.
#[derive(PartialEq)]
pub struct Manner {
    pub options: ResolvedOptions,
    pub temperature: f64,
    pub width: f64,
}

/// What has been written, for as long as it is in view.
#[derive(Default)]
pub struct Page {
    manner: Option<Manner>,
    /// How far it has got, in lines.
    written: f64,
    pub lines: Vec<(usize, Writer)>,
}

impl Page {
    /// Keeps these lines and no others. Going back, or writing in another manner, begins them again.
    pub fn turn_to(&mut self, numbers: RangeInclusive<usize>, written: f64, manner: Manner) {
        if self.manner.as_ref() != Some(&manner) || written < self.written {
            self.lines.clear();
        }
        self.manner = Some(manner);
        self.written = written;
        self.lines.retain(|(number, _)| numbers.contains(number));
        let missing = numbers.skip(self.lines.len());
        self.lines.extend(missing.map(|number| (number, Writer::new(number as u64))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::handwriting::{moves, sample};
    use crate::math::statistics::mean_and_sd;
    use crate::{Covariance, Jitter, Options, Trainer};

    /// The SD of the height, the rate of lifts, and the share of the ink that runs in each quarter of the compass.
    fn habits(moves: &[[f64; 4]]) -> (f64, f64, [f64; 4]) {
        let heights: Vec<f64> = moves.iter().map(|row| row[0]).collect();
        let ink: Vec<_> = moves.iter().filter(|row| row[3] < 0.5).collect();
        let share = |quarter| {
            let is_in = |row: &&&[f64; 4]| {
                2 * usize::from(row[1] > 0.0) + usize::from(row[2] > 0.0) == quarter
            };
            ink.iter().filter(is_in).count() as f64 / ink.len() as f64
        };
        (
            mean_and_sd(aview1(&heights)).1,
            1.0 - ink.len() as f64 / moves.len() as f64,
            [0, 1, 2, 3].map(share),
        )
    }

    #[test]
    fn the_writing_keeps_the_height_the_directions_and_the_lifts_of_its_model() {
        let data = moves(&sample()).unwrap();
        let row = |n| [data.x[[n, 0]], data.t[[n, 0]], data.t[[n, 1]], data.t[[n, 2]]];
        let (height, lifts, directions) = habits(&(0..data.points()).map(row).collect::<Vec<_>>());
        for seed in 1..=3 {
            let options = Options::new()
                .hidden_units(vec![48, 48])
                .components(8)
                .covariance(Covariance::Full);
            let options =
                options.jitter(Jitter { x: 0.08, t: 0.02 }).weight_decay(0.03).learning_rate(0.01);
            let mut trainer =
                Trainer::new(&data, options.batch_size(64).epochs(60).validation(0.0).seed(seed))
                    .unwrap();
            trainer.step(u64::MAX);
            let (model, mut written) = (trainer.model(), Vec::new());
            for line in 0..8 {
                let mut writer = Writer::new(line);
                writer.write(&model, &Bounds::of(&data), 0.5, 200.0, 1.0).unwrap();
                written.extend(writer.marks.windows(2).map(|pair| {
                    let ([x, y], to) = (pair[0].at, pair[1]);
                    [y, to.at[0] - x, to.at[1] - y, f64::from(u8::from(to.is_lifted))]
                }));
            }
            let own = habits(&written);
            let report = format!("seed {seed}: {own:?} against {height}, {lifts}, {directions:?}");
            assert!((0.75..1.25).contains(&(own.0 / height)), "{report}");
            assert!((0.5..1.5).contains(&(own.1 / lifts)), "{report}");
            assert!((0..4).all(|k| (own.2[k] - directions[k]).abs() < 0.07), "{report}");
        }
    }
}
