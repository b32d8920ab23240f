//! One file or folder for each figure. Its `draw` takes a [`Fit`], a [`View`] and its own request, adds to a
//! [`Drawing`], and gives the numbers behind the picture. Before there is a model, it draws its axes
//! and its data, and has no numbers.
//!
//! The figures are made of `parts/`, which draw the `inputs/` with the shapes of `plot/`. `rivals/` has the methods
//! that some figures compare the mixture with.

pub mod inputs;
pub mod parts;
pub mod plot;
pub mod rivals;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::inputs::fit::Fit;
use self::inputs::view::{Drawing, View};
use self::plot::pins::Pins;
use crate::messages::error::Result;

/// From the list below: each figure's module, its place in a request and in the answer, and what it keeps.
macro_rules! figures {
    ($($figure:ident: $name:ident($request:ident $(, $state:ty)?) -> $facts:ident,)*) => {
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

        /// What figures keep from one drawing to the next, and so from one fit to the next. Each sees only its own.
        #[derive(Default)]
        pub struct States {
            /// Every drawing starts with these.
            pub pins: Pins,
            $($($figure: $state,)?)*
        }

        pub fn draw(fit: &Fit, view: &View, request: &Request, states: &mut States) -> Result<(Drawing, Option<Facts>)> {
            fit.data.check_view(view)?;
            let mut out = Drawing { is_paper: view.is_paper, ..Drawing::default() };
            out.scene.pins = states.pins.clone();
            let facts = match request {
                $(Request::$name(own) => {
                    $figure::draw(&mut out, fit, view, own $(, &mut states.$figure as &mut $state)?)?.map(Facts::$name)
                })*
            };
            if let Some(part) = view.highlight {
                out.scene.highlight(part);
            }
            Ok((out, facts))
        }
    };
}

figures! {
    answers: Answers(AnswersRequest) -> AnswersFacts,
    arm: Arm(ArmRequest, parts::tally::Tally) -> ArmFacts,
    clusters: Clusters(ClustersRequest) -> ClustersFacts,
    components: Components(ComponentsRequest) -> ComponentsFacts,
    corner: Corner(CornerRequest) -> CornerFacts,
    density: Density(DensityRequest) -> DensityFacts,
    fork: Fork(ForkRequest) -> ForkFacts,
    gradient: Gradient(GradientRequest) -> GradientFacts,
    joint: Joint(JointRequest) -> JointFacts,
    network: Network(NetworkRequest) -> NetworkFacts,
    pen: Pen(PenRequest, pen::Page) -> PenFacts,
    race: Race(RaceRequest, race::Workings) -> RaceFacts,
    responsibility: Responsibility(ResponsibilityRequest) -> ResponsibilityFacts,
    sample: Sample(SampleRequest) -> SampleFacts,
    seeds: Seeds(SeedsRequest) -> SeedsFacts,
    swap: Swap(SwapRequest) -> SwapFacts,
    throw: Throw(ThrowRequest) -> ThrowFacts,
    unzip: Unzip(UnzipRequest, unzip::Spreads) -> UnzipFacts,
}
