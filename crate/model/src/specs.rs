//! Short ways to write the rows of a vocabulary.

use crate::{OperatorSpec, RoleId, SenseId, SenseKind, SenseSpec, Type};

pub type Text = &'static str;
pub type Params = &'static [(Text, Type)];
pub type Roles = &'static [RoleId];

pub const ALL: Roles = &[];

pub const fn steady(spec: SenseSpec) -> SenseSpec {
    SenseSpec { steady: true, ..spec }
}

pub const fn impersonal(spec: SenseSpec) -> SenseSpec {
    SenseSpec { personal: false, ..spec }
}

pub const fn fact(name: Text, result: Type, roles: Roles, doc: Text) -> SenseSpec {
    SenseSpec {
        name,
        doc,
        kind: SenseKind::Fact,
        params: &[],
        result,
        roles,
        steady: false,
        optional: 0,
        personal: true,
    }
}

pub const fn relation(name: Text, params: Params, roles: Roles, doc: Text) -> SenseSpec {
    SenseSpec {
        name,
        doc,
        kind: SenseKind::Relation,
        params,
        result: Type::Bool,
        roles,
        steady: true,
        optional: 0,
        personal: true,
    }
}

pub const fn function(
    name: Text,
    params: Params,
    result: Type,
    follows: &'static [SenseId],
    roles: Roles,
    doc: Text,
) -> SenseSpec {
    let kind = SenseKind::Function { follows };
    SenseSpec { name, doc, kind, params, result, roles, steady: false, optional: 0, personal: true }
}

pub const fn operator(
    name: Text,
    params: Params,
    result: Option<Type>,
    roles: Roles,
    doc: Text,
) -> OperatorSpec {
    OperatorSpec { name, doc, params, result, roles, optional: 0 }
}
