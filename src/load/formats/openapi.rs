//! Swagger 2.0 and OpenAPI 3: the document and its paths. The two differ so little that one reader serves both.

use foldhash::HashSet;

use super::merge;
use super::openapi_service::{requirements, servers};
use crate::load::document::At;
use crate::load::reader::Reader;
use crate::model::{Operation, Text, Trigger};

const METHODS: [&str; 9] = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

impl<'a> Reader<'a> {
    pub(super) fn declare_openapi(&mut self, top: At<'a>) {
        self.declare_all(top.get("definitions"));
        let components = self.follow_key(top, "components");
        self.declare_all(components.and_then(|at| at.get("schemas")));
    }

    pub(super) fn read_openapi(&mut self, top: At<'a>) {
        self.read_service(top);
        let inherited = Operation {
            security: requirements(top).unwrap_or_default(),
            servers: servers(top),
            origin: top.document.name.clone(),
            ..Operation::default()
        };
        merge(&mut self.api.servers, inherited.servers.clone());
        for (key, trigger) in [
            ("paths", Trigger::Client),
            ("x-ms-paths", Trigger::Client),
            ("webhooks", Trigger::Webhook),
            ("x-webhooks", Trigger::Webhook),
        ] {
            let Some(items) = self.follow_key(top, key).filter(|at| self.expect_object(*at, "a map of paths")) else {
                continue;
            };
            for (path, item) in items.entries().filter(|(path, _)| !path.starts_with("x-")) {
                let mut inherited = Operation { path: path.clone(), trigger: trigger.clone(), ..inherited.clone() };
                if trigger != Trigger::Client {
                    inherited.servers.clear();
                }
                self.read_path_item(top, item, &inherited, &mut HashSet::default());
            }
        }
    }

    /// `callbacks_read` ends the walk where callbacks refer to each other.
    fn read_path_item(
        &mut self,
        top: At<'a>,
        written: At<'a>,
        inherited: &Operation,
        callbacks_read: &mut HashSet<usize>,
    ) {
        let Some(target) = self.follow(written).filter(|at| self.expect_object(*at, "a path item")) else { return };
        // What stands beside a `$ref` adds to its target.
        let items = if std::ptr::eq(written.node, target.node) { vec![written] } else { vec![written, target] };
        let mut operations: Vec<(Text, At<'a>)> = Vec::new();
        for item in &items {
            let standard =
                item.entries().filter(|(key, _)| METHODS.iter().any(|method| key.eq_ignore_ascii_case(method)));
            operations
                .extend(standard.chain(item.entries_of("additionalOperations")).map(|(m, at)| (m.to_uppercase(), at)));
            let any_method = item.get("x-amazon-apigateway-any-method");
            operations.extend(any_method.map(|at| ("ANY".into(), at)));
        }
        for (method, operation) in operations {
            let Some(at) = self.follow(operation).filter(|at| self.expect_object(*at, "an operation")) else {
                continue;
            };
            let operation = self.operation(top, &items, at, Operation { method, ..inherited.clone() });
            let parent = at.has("callbacks").then(|| operation.clone());
            self.api.operations.push(operation);
            if let Some(parent) = parent {
                self.read_callbacks(top, at, &parent, callbacks_read);
            }
        }
    }

    fn read_callbacks(&mut self, top: At<'a>, at: At<'a>, parent: &Operation, callbacks_read: &mut HashSet<usize>) {
        let is_outermost = !matches!(parent.trigger, Trigger::Callback { .. });
        if is_outermost {
            callbacks_read.clear();
        }
        for (name, written) in at.entries_of("callbacks") {
            let Some(callback) = self.follow(written) else { continue };
            if !is_outermost && callbacks_read.len() >= crate::model::MAX_DEPTH {
                return self.warn(written, "too-deep", "callbacks of callbacks are not followed this far");
            }
            if !callbacks_read.insert(callback.node.address()) && !is_outermost {
                continue;
            }
            for (expression, item) in callback.entries().filter(|(key, _)| !key.starts_with("x-")) {
                let after = ecow::eco_format!("{} {}", parent.method, parent.path);
                let inherited = Operation {
                    path: expression.clone(),
                    trigger: Trigger::Callback { name: name.clone(), after },
                    tags: parent.tags.clone(),
                    origin: parent.origin.clone(),
                    ..Operation::default()
                };
                self.read_path_item(top, item, &inherited, callbacks_read);
            }
        }
    }
}
