//! Who writes a value, which decides whom a change to it breaks.

use crate::model::{Api, DefId, Keyword, Operation, Provenance, Schema, Trigger};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Direction {
    /// Clients write it, so accepting less breaks them.
    pub sent: bool,
    /// Clients read it, so promising less breaks them.
    pub received: bool,
}

impl Direction {
    const SENT: Self = Self { sent: true, received: false };
    const RECEIVED: Self = Self { sent: false, received: true };
    pub const BOTH: Self = Self { sent: true, received: true };

    /// In a webhook or a callback, the API makes the request.
    pub fn of_request(operation: &Operation) -> Self {
        if operation.trigger == Trigger::Client { Self::SENT } else { Self::RECEIVED }
    }

    pub fn of_response(operation: &Operation) -> Self {
        if operation.trigger == Trigger::Client { Self::RECEIVED } else { Self::SENT }
    }

    /// The direction of a field. `is_of_kind` says that it stands at the top of a kind, whose status the server writes.
    pub fn of_field(self, name: &str, schema: &Schema, is_of_kind: bool) -> Self {
        match () {
            () if schema.flag(&Keyword::ReadOnly) || (is_of_kind && name == "status") => Self::RECEIVED,
            () if schema.flag(&Keyword::WriteOnly) => Self::SENT,
            () => self,
        }
    }

    fn union(self, other: Self) -> Self {
        Self { sent: self.sent || other.sent, received: self.received || other.received }
    }
}

/// The direction of each definition. A kind or a document is written by its user; one that nothing uses may go either way.
pub fn of_definitions(api: &Api) -> Vec<Direction> {
    let is_written = |id: DefId| api[id].kind.is_some() || api[id].provenance == Provenance::Root;
    let mut queue: Vec<(DefId, Direction)> =
        api.each_definition().filter(|(id, _)| is_written(*id)).map(|(id, _)| (id, Direction::SENT)).collect();
    for operation in &api.operations {
        api.request_schemas(operation)
            .for_each(|schema| spread(schema, Direction::of_request(operation), false, &mut queue));
        api.response_schemas(operation)
            .for_each(|schema| spread(schema, Direction::of_response(operation), false, &mut queue));
    }
    let mut directions = vec![Direction::default(); api.definitions.len()];
    while let Some((id, direction)) = queue.pop() {
        // A spec that comes back is still what its user wrote.
        let wider = if api[id].kind.is_some() { Direction::SENT } else { directions[id.0].union(direction) };
        if std::mem::replace(&mut directions[id.0], wider) != wider {
            spread(&api[id].schema, wider, api[id].kind.is_some(), &mut queue);
        }
    }
    directions.into_iter().map(|found| if found == Direction::default() { Direction::BOTH } else { found }).collect()
}

fn spread(schema: &Schema, direction: Direction, is_kind: bool, queue: &mut Vec<(DefId, Direction)>) {
    queue.extend(schema.targets().map(|id| (id, direction)));
    for field in &schema.fields {
        spread(&field.schema, direction.of_field(&field.name, &field.schema, is_kind), false, queue);
    }
    schema.children().skip(schema.fields.len()).for_each(|child| spread(child, direction, false, queue));
}
