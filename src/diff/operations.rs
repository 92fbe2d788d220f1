//! Compares operations, with their parameters, bodies and responses.

use std::collections::{BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::definitions::{in_version, neutral};
use super::direction::Direction;
use super::schemas::Site;
use super::{Change, Comparison, OperationKey, TypeKey, What};
use crate::model::{Api, Content, Keyword, Location, Operation, ParamId, Text};

fn in_operation(api: &Api, operation: &Operation) -> Change {
    let kind = operation.owner.as_ref().map(|owner| &api[owner.kind]);
    Change {
        method: operation.method.clone(),
        path: operation.path.clone(),
        type_key: kind.and_then(TypeKey::of),
        operation_key: Some(OperationKey::of(operation)),
        ..in_version(kind.and_then(|kind| kind.group_version.as_ref()))
    }
}

impl Comparison<'_> {
    pub fn compare_operations(&mut self) {
        let (old, new) = (self.old.api, self.new.api);
        let mut waiting: HashMap<OperationKey, VecDeque<&Operation>> = HashMap::default();
        old.operations
            .iter()
            .for_each(|operation| waiting.entry(OperationKey::of(operation)).or_default().push_back(operation));
        let mut added = Vec::new();
        for after in &new.operations {
            // Paths that differ only in their parameters' names share a key.
            let partner = waiting
                .get_mut(&OperationKey::of(after))
                .and_then(|same| same.remove(same.iter().position(|before| before.path == after.path).unwrap_or(0)));
            match partner {
                Some(before) if before.derived || after.derived => {}
                Some(before) => self.compare_operation(before, after),
                None => added.push(after),
            }
        }
        self.report_lone_operations(new, old, added, What::OperationAdded);
        self.report_lone_operations(old, new, waiting.into_values().flatten().collect(), What::OperationRemoved);
    }

    /// An operation that comes or goes with its kind, or with the group that it lists, is implied by that.
    fn report_lone_operations(&mut self, own: &Api, other: &Api, operations: Vec<&Operation>, what: What) {
        let owners = other.operations.iter().filter_map(|operation| operation.owner.as_ref());
        let served: HashSet<TypeKey> = owners.filter_map(|owner| TypeKey::of(&other[owner.kind])).collect();
        let lists_a_group =
            |path: &str| own.kinds().next().is_some() && path.starts_with("/apis/") && !path.contains('{');
        for operation in operations {
            let place = in_operation(own, operation);
            let implied =
                place.type_key.as_ref().map_or_else(|| lists_a_group(&operation.path), |kind| !served.contains(kind));
            let summary = if what == What::OperationAdded { "operation added" } else { "operation removed" };
            self.report(neutral(&place), what, what == What::OperationRemoved, summary).implied = implied;
        }
    }

    fn compare_operation(&mut self, before: &Operation, after: &Operation) {
        let place = in_operation(self.new.api, after);
        let request = Site::new(&place, Direction::of_request(after));
        self.describe(request, (&before.summary, &before.description) != (&after.summary, &after.description));
        self.compare_deprecation(before.deprecated, after.deprecated, request);
        self.compare_security(before, after, request);
        self.compare_parameters(
            (&before.parameters, &before.path),
            (&after.parameters, &after.path),
            request,
            [What::ParameterAdded, What::ParameterRemoved],
        );
        match (&before.body, &after.body) {
            (None, Some(body)) => {
                _ = self.report(request, What::BodyAdded, body.required && request.direction.sent, "request body added")
            }
            (Some(_), None) => _ = self.report(request, What::BodyRemoved, true, "request body removed"),
            (Some(was), Some(is)) => {
                self.describe(request, was.description != is.description);
                self.compare_required(
                    was.required,
                    is.required,
                    request.direction.sent,
                    Site { field: "(body)", ..request },
                );
                self.compare_contents(&was.contents, &is.contents, request);
            }
            (None, None) => {}
        }
        let mut unmatched: Vec<_> = before.responses.iter().collect();
        for is in &after.responses {
            let place = Change { response: is.status.clone(), ..place.clone() };
            let site = Site::new(&place, Direction::of_response(after));
            // Swagger 1 may list a status once for each reason.
            let same_status = unmatched.iter().enumerate().filter(|(_, was)| was.status == is.status);
            let partner = same_status.min_by_key(|(_, was)| was.description != is.description).map(|(at, _)| at);
            let Some(was) = partner.map(|at| unmatched.remove(at)) else {
                self.report(site, What::ResponseAdded, false, "response added");
                continue;
            };
            self.describe(site, was.description != is.description);
            self.compare_parameters(
                (&was.headers, ""),
                (&is.headers, ""),
                site,
                [What::HeaderAdded, What::HeaderRemoved],
            );
            self.compare_contents(&was.contents, &is.contents, site);
        }
        for was in unmatched {
            let breaking = was.status.starts_with('2') && !after.responses.iter().any(|is| is.status == was.status);
            self.report(request, What::ResponseRemoved, breaking, "response removed").response = was.status.clone();
        }
    }

    /// It breaks if a way to get in that worked is covered by none now.
    fn compare_security(&mut self, before: &Operation, after: &Operation, site: Site) {
        if before.security == after.security {
            return;
        }
        let ways = |operation: &Operation| -> BTreeSet<BTreeSet<String>> {
            let needs = |(scheme, scopes): &(Text, Vec<Text>)| {
                scopes.iter().map(|scope| format!("{scheme}:{scope}")).chain([scheme.to_string()]).collect::<Vec<_>>()
            };
            let ways = operation.security.iter().map(|requirement| requirement.iter().flat_map(needs).collect());
            ways.chain(operation.security.is_empty().then(BTreeSet::new)).collect()
        };
        let (was, is) = (ways(before), ways(after));
        if was != is {
            let breaking = was.iter().any(|had| !is.iter().any(|needed| needed.is_subset(had)));
            let shown = |ways: BTreeSet<BTreeSet<String>>| ways.into_iter().map(Value::from_iter).collect();
            self.report_value(site, What::SecurityChanged, breaking, "security", Some(&shown(was)), Some(&shown(is)));
        }
    }

    /// Each side is its parameters and its path, in which a path parameter is known by its position.
    fn compare_parameters(
        &mut self,
        before: (&[ParamId], &str),
        after: (&[ParamId], &str),
        site: Site,
        [added, removed]: [What; 2],
    ) {
        let (old, new) = (self.old.api, self.new.api);
        let key = |api: &Api, id: ParamId, path: &str| {
            let parameter = &api[id];
            let position = || {
                path.split('{').skip(1).position(|rest| rest.split(['}', ':']).next() == Some(parameter.name.as_str()))
            };
            match parameter.location {
                Location::Path if position().is_some() => (Location::Path, position(), Text::new()),
                Location::Header => (Location::Header, None, parameter.name.to_lowercase()),
                location => (location, None, parameter.name.clone()),
            }
        };
        let noun = if added == What::HeaderAdded { "header" } else { "parameter" };
        let mut unmatched: Vec<_> = before.0.iter().map(|id| (key(old, *id, before.1), &old[*id])).collect();
        for &id in after.0 {
            let (own_key, is) = (key(new, id, after.1), &new[id]);
            let was = unmatched.iter().position(|(other, _)| *other == own_key).map(|at| unmatched.swap_remove(at).1);
            if was.is_some_and(|was| was == is && is.schema.refs.is_empty() && is.schema.children().next().is_none()) {
                continue;
            }
            let place = Change { parameter: is.name.clone(), ..site.place.clone() };
            let site = Site { place: &place, ..site };
            let must_be_sent =
                site.direction.sent && is.location != Location::Path && is.schema.keyword(&Keyword::Default).is_none();
            match was {
                Some(was) => {
                    self.compare_required(was.required, is.required, must_be_sent, site);
                    self.compare_schemas(&was.schema, &is.schema, site);
                }
                None => {
                    _ = self.report(
                        site,
                        added,
                        is.required && must_be_sent,
                        format!("{}{noun} added", if is.required { "required " } else { "" }),
                    )
                }
            }
        }
        for (_, was) in unmatched {
            self.report(site, removed, was.location != Location::Path, format!("{noun} removed")).parameter =
                was.name.clone();
        }
    }

    fn compare_contents(&mut self, before: &[Content], after: &[Content], site: Site) {
        let has = |contents: &[Content], media_type: &Text| {
            contents.iter().any(|content| content.media_types.contains(media_type))
        };
        let takes_any = after.iter().any(|content| content.media_types.is_empty()) || has(after, &"*/*".into());
        for media_type in
            before.iter().flat_map(|content| &content.media_types).filter(|media_type| !has(after, media_type))
        {
            let breaking = !takes_any && media_type != "*/*";
            self.report(site, What::MediaTypeRemoved, breaking, format!("media type {media_type} removed")).old =
                Some(media_type.as_str().into());
        }
        for media_type in
            after.iter().flat_map(|content| &content.media_types).filter(|media_type| !has(before, media_type))
        {
            self.report(site, What::MediaTypeAdded, false, format!("media type {media_type} added")).new =
                Some(media_type.as_str().into());
        }
        let is_sole_pair = before.len() == 1 && after.len() == 1;
        for (position, was) in before.iter().enumerate() {
            // One media type may have two forms, as when Swagger has both a body and form data.
            let in_its_place = after.get(position).filter(|is| is_sole_pair || is.media_types == was.media_types);
            let shares_a_type = |is: &&Content| was.media_types.iter().any(|own| is.media_types.contains(own));
            for is in in_its_place.map_or_else(|| after.iter().filter(shares_a_type).collect(), |is| vec![is]) {
                let anything = Default::default();
                self.compare_schemas(
                    was.schema.as_ref().unwrap_or(&anything),
                    is.schema.as_ref().unwrap_or(&anything),
                    site,
                );
            }
        }
    }
}
