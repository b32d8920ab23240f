//! A drawing chooses where its labels stand and how high its axes reach. In a film each frame would choose anew, and
//! they would hop about. So a film pins the choices of its last frame, and draws every frame with those.

use super::scene::Color;

/// What was chosen for each text, such as a label or a panel's title, in its colour.
#[derive(Clone, Default)]
pub struct Choices {
    made: Vec<(String, Color, [f64; 3])>,
    is_pinned: bool,
}

impl Choices {
    pub fn pinned(self) -> Self {
        Self { is_pinned: true, ..self }
    }

    /// The drawing's `own` choice for this text or, once they are pinned, the one that was made then.
    pub fn choose(&mut self, text: &str, color: Color, own: Option<[f64; 3]>) -> Option<[f64; 3]> {
        if self.is_pinned {
            let found = self.made.iter().position(|made| made.0 == text && made.1 == color)?;
            return Some(self.made.remove(found).2);
        }
        self.made.extend(own.map(|choice| (text.to_owned(), color, choice)));
        own
    }
}
