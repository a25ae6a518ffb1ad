use crate::{
    Scene,
    convert::{JsResult, to_js},
};
use wasm_bindgen::prelude::*;

/// A live run with its history. Each method is that of `skulk_session::Session`.
#[wasm_bindgen]
pub struct Session(pub(crate) skulk_session::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        Self(skulk_session::Session::new(seed))
    }

    /// Gives nothing if the run needs the full engine.
    pub fn restore(
        #[wasm_bindgen(unchecked_param_type = "Journal")] journal: JsValue,
        tick: u32,
    ) -> JsResult<Option<Session>> {
        let journal = serde_wasm_bindgen::from_value(journal)?;
        match skulk_session::Session::restore(&journal, tick) {
            Ok(session) => Ok(Some(Self(session))),
            Err(_) if !journal.is_runnable() => Ok(None),
            Err(why) => Err(JsError::new(&why)),
        }
    }

    #[wasm_bindgen(js_name = takeUnrunnable)]
    pub fn take_unrunnable(&mut self) -> bool {
        self.0.take_unrunnable()
    }

    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn edit(&mut self, source: &str) -> JsResult {
        to_js(&self.0.edit(source))
    }

    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn load(&mut self, source: &str) -> JsResult {
        to_js(&self.0.load(source))
    }

    pub fn advance(&mut self, ticks: u32) -> u32 {
        self.0.advance(ticks)
    }

    pub fn seek(&mut self, tick: u32) {
        self.0.seek(tick);
    }

    pub fn approach(&mut self, tick: u32) -> bool {
        self.0.approach(tick)
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    #[wasm_bindgen(js_name = setSeed)]
    pub fn set_seed(&mut self, seed: u32) {
        self.0.set_seed(seed);
    }

    pub fn select(&mut self, agent: u32) {
        self.0.select(agent);
    }

    #[wasm_bindgen(js_name = selectNamed)]
    pub fn select_named(&mut self, name: &str) {
        self.0.select_named(name);
    }

    pub fn pick(&mut self, x: f32, y: f32) -> bool {
        self.0.pick(x, y)
    }

    #[wasm_bindgen(unchecked_return_type = "View | undefined")]
    pub fn view(&self) -> JsResult {
        to_js(&self.0.view())
    }

    #[wasm_bindgen(unchecked_return_type = "NetworkView | undefined")]
    pub fn network(&self, running: bool) -> JsResult {
        to_js(&self.0.network(running))
    }

    pub fn scene(&self, known_backdrop: Option<u32>) -> Option<Scene> {
        self.0.scene(known_backdrop).map(Scene)
    }

    #[wasm_bindgen(unchecked_return_type = "Journal")]
    pub fn journal(&self) -> JsResult {
        to_js(&self.0.journal())
    }
}
