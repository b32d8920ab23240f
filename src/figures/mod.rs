//! One file for each figure. Its `draw` takes a [`Subject`], a [`View`] and its own request, adds to a
//! [`Drawing`], and gives the numbers behind the picture. Before there is a model, it draws its axes
//! and its data, and has no numbers.

pub mod parts;
pub mod portrait;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::parts::subject::Subject;
use self::parts::view::{Drawing, View};
use crate::error::Result;

/// From the list below: each figure's module, and its place in a request and in the answer.
macro_rules! figures {
    ($($figure:ident: $name:ident($request:ident) -> $facts:ident,)*) => {
        $(pub mod $figure;)*

        /// Which figure to draw, with its labels in the reader's language and any settings of its own.
        #[derive(Debug, Deserialize, Tsify)]
        #[serde(rename_all = "camelCase")]
        pub enum Request {
            $($name($figure::$request),)*
        }

        /// The numbers behind a picture, for its readout and its description.
        #[derive(Debug, Serialize, Tsify)]
        #[serde(rename_all = "camelCase")]
        pub enum Facts {
            $($name($figure::$facts),)*
        }

        pub fn draw(subject: &Subject, view: &View, request: &Request) -> Result<(Drawing, Option<Facts>)> {
            subject.check_view(view)?;
            let mut out = Drawing { is_paper: view.is_paper, ..Drawing::default() };
            subject.truth.start_drawing(view.is_hurried);
            let facts = match request {
                $(Request::$name(own) => $figure::draw(&mut out, subject, view, own)?.map(Facts::$name),)*
            };
            out.is_unfinished |= subject.truth.is_wanted();
            Ok((out, facts))
        }
    };
}

figures! {
    answers: Answers(AnswersRequest) -> AnswersFacts,
    arm: Arm(ArmRequest) -> ArmFacts,
    clusters: Clusters(ClustersRequest) -> ClustersFacts,
    components: Components(ComponentsRequest) -> ComponentsFacts,
    corner: Corner(CornerRequest) -> CornerFacts,
    density: Density(DensityRequest) -> DensityFacts,
    fork: Fork(ForkRequest) -> ForkFacts,
    gradient: Gradient(GradientRequest) -> GradientFacts,
    joint: Joint(JointRequest) -> JointFacts,
    network: Network(NetworkRequest) -> NetworkFacts,
    pen: Pen(PenRequest) -> PenFacts,
    race: Race(RaceRequest) -> RaceFacts,
    responsibility: Responsibility(ResponsibilityRequest) -> ResponsibilityFacts,
    seeds: Seeds(SeedsRequest) -> SeedsFacts,
}
