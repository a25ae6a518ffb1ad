use serde::Serialize;
use wasm_bindgen::{JsError, JsValue};

pub type JsResult<T = JsValue> = Result<T, JsError>;

/// Makes plain objects and arrays, in which `None` is `undefined`.
pub fn to_js(value: &impl Serialize) -> JsResult {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    Ok(value.serialize(&serializer)?)
}
