//! The values that options take, and how JSON spells them.

use crate::json::Json;

/// The form of each component's covariance matrix Σᵢ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Covariance {
    /// σᵢ² I, as in Bishop's paper.
    Isotropic,
    /// One σ for each target.
    Diagonal,
    /// Targets may be correlated.
    Full,
}

/// What training minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The mean of −ln p(t | x).
    Likelihood,
    /// The mean of ‖t − μ(x)‖². The model predicts one Gaussian with the residuals' spread.
    SquaredError,
}

/// How the learning rate changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Schedule {
    /// It falls to zero along half a cosine wave.
    Cosine,
    /// It stays as it is.
    Constant,
}

/// Gaussian noise added to each point in training, in SDs of the data. It smooths the fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jitter {
    /// On the inputs.
    pub x: f64,
    /// On the targets.
    pub t: f64,
}

pub trait Spelling: Sized {
    fn from_json(json: &Json) -> Option<Self>;
    fn to_json(&self) -> Json;
}

macro_rules! spelling {
    ($($type:ty: |$json:ident| $read:expr, |$value:ident| $write:expr;)*) => {
        $(impl Spelling for $type {
            fn from_json($json: &Json) -> Option<Self> {
                $read
            }

            fn to_json(&self) -> Json {
                let $value = self;
                $write
            }
        })*
    };
}

/// Each variant with its word, in the order of their declaration.
const COVARIANCES: [(Covariance, &str); 3] = [
    (Covariance::Isotropic, "isotropic"),
    (Covariance::Diagonal, "diagonal"),
    (Covariance::Full, "full"),
];
const LOSSES: [(Loss, &str); 2] =
    [(Loss::Likelihood, "likelihood"), (Loss::SquaredError, "squared-error")];
const SCHEDULES: [(Schedule, &str); 2] =
    [(Schedule::Cosine, "cosine"), (Schedule::Constant, "constant")];

spelling! {
    f64: |json| json.number(), |value| (*value).into();
    u64: |json| json.whole(), |value| (*value).into();
    usize: |json| json.whole()?.try_into().ok(), |value| (*value).into();
    Vec<usize>: |json| json.list()?.iter().map(usize::from_json).collect(),
        |values| Json::of_each(values, usize::to_json);
    Covariance: |json| variant(&COVARIANCES, json), |value| COVARIANCES[*value as usize].1.into();
    Loss: |json| variant(&LOSSES, json), |value| LOSSES[*value as usize].1.into();
    Schedule: |json| variant(&SCHEDULES, json), |value| SCHEDULES[*value as usize].1.into();
    Jitter: |json| jitter(json), |sd| Json::object(vec![("x", sd.x.into()), ("t", sd.t.into())]);
}

fn variant<T: Copy>(words: &[(T, &str)], json: &Json) -> Option<T> {
    words.iter().find(|(_, word)| json.text() == Some(word)).map(|(variant, _)| *variant)
}

/// One number for both, or one for each.
fn jitter(json: &Json) -> Option<Jitter> {
    match json {
        &Json::Number(sd) => Some(Jitter { x: sd, t: sd }),
        _ if json.fields().len() == 2 => {
            Some(Jitter { x: json.get("x").number()?, t: json.get("t").number()? })
        }
        _ => None,
    }
}
