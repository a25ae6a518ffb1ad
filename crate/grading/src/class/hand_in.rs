//! What one student handed in.

use super::work::Work;

#[derive(Clone, serde::Deserialize, serde::Serialize)]
pub struct HandIn {
    pub name: String,
    /// A student number, a user name or an e-mail address.
    pub id: Option<String>,
    pub work: Work,
    /// What the course site says of it, such as that it was late.
    pub(crate) notes: Vec<String>,
    /// Whether its `id` is a number of Moodle's.
    pub(crate) is_from_moodle: bool,
    /// The folder that it shares with others, which may all be one student's.
    pub(crate) folder: Option<String>,
}

impl HandIn {
    pub fn new(name: &str, work: Work) -> Self {
        Self {
            name: name.into(),
            id: None,
            work,
            notes: Vec::new(),
            is_from_moodle: false,
            folder: None,
        }
    }

    /// Its name and its id, for a message.
    pub fn title(&self) -> String {
        match self.id.as_ref().filter(|id| !id.is_empty() && !self.name.ends_with(*id)) {
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        }
    }
}
