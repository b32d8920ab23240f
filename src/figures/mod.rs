//! One file for each figure: a [`Subject`] and a [`View`] go in, and a [`Drawing`] comes out.

mod answers;
mod arm;
mod calibration;
mod clusters;
mod components;
mod density;
mod marks;
mod network;
mod panels;
mod responsibility;
mod slices;
pub mod subject;
mod sweep;
#[cfg(test)]
mod tests;
pub mod view;

use self::subject::Subject;
use self::view::{Drawing, View};
use crate::data::Example;
use crate::error::{Error, Result};

/// Draws a figure. Before there is a model, that is its axes and its data.
pub fn draw(subject: &Subject, view: &View) -> Result<Drawing> {
    let (d, c) = (subject.points.x.ncols(), subject.points.t.ncols());
    if view.plot_x >= d || view.plot_t >= c || view.held.len() != d {
        return Err(Error::argument("the view", "made for other columns", "made for this data"));
    }
    let needs = |is_met: bool, data: &str| {
        is_met
            .then_some(())
            .ok_or_else(|| Error::option("figure", &view.figure, format!("used with {data}")))
    };
    let mut drawing = Drawing::default();
    let out = &mut drawing;
    match view.figure.as_str() {
        "network" => network::draw(out, subject, view)?,
        "responsibility" => {
            needs(c == 1, "one target")?;
            responsibility::draw(out, subject, view)?;
        }
        "answers" => {
            let is_inverse = matches!(
                subject.example,
                Some(Example::InverseSinusoid | Example::GaussianSinusoid)
            );
            needs(is_inverse, "the example inverse-sinusoid or gaussian-sinusoid")?;
            answers::draw(out, subject, view)?;
        }
        "components" => components::draw(out, subject, view)?,
        "arm" => {
            needs(subject.example == Some(Example::RobotArm), "the example robot-arm")?;
            arm::draw(out, subject, view)?;
        }
        "clusters" => {
            needs((d, c) == (2, 1), "two inputs and one target")?;
            clusters::draw(out, subject, view)?;
        }
        _ => density::draw(out, subject, view)?,
    }
    Ok(drawing)
}
