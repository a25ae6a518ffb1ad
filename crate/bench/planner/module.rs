//! Skulk's side of the planner benchmark, as a wasm module.

use skulk_bench::planner::{CASES, Skulk};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct Planner(Skulk);

#[wasm_bindgen]
impl Planner {
    #[wasm_bindgen(constructor)]
    pub fn new(domain: &str) -> Self {
        Self(Skulk::new(CASES.iter().find(|case| case.name == domain).expect("it is a domain")))
    }

    pub fn plans(&mut self) -> String {
        self.0.plans()
    }

    pub fn repeat(&mut self, times: u32) {
        self.0.repeat(times);
    }
}
