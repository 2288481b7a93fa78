//! The arrays and dictionaries that a generator has returned from its properties.
//!
//! Godot reports no in-place change, such as `generator.points.append(…)`. So the generator keeps
//! a reference to each value that it returns, and compares it with a snapshot.

use std::collections::BTreeMap;

use serde_json::Value;
use tilewright::Recipe;

use crate::prelude::*;
use crate::settings::json::{make_read_only, to_json};

struct SharedValue {
    variant: Variant,
    /// The contents of `variant` when it was last compared.
    snapshot: Value,
    /// The recipe's value at that time, which also has the defaults of omitted fields.
    normalized: Value,
}

impl SharedValue {
    /// Sets `key` if `variant` has changed, and returns whether it had.
    fn apply_to(&self, recipe: &mut Recipe, key: &str) -> Result<bool> {
        let value = to_json(&self.variant, key)?;
        if value == self.snapshot { Ok(false) } else { recipe.set_value(key, value).map(|()| true) }
    }

    fn commit_to(&mut self, recipe: &mut Recipe, key: &str) -> Result<bool> {
        let has_changed = self.apply_to(recipe, key)?;
        if has_changed {
            (self.snapshot, self.normalized) = (to_json(&self.variant, key)?, recipe.get(key)?);
        }
        Ok(has_changed)
    }
}

#[derive(Default)]
pub struct SharedValues {
    by_key: BTreeMap<String, SharedValue>,
    pub is_commit_requested: bool,
}

impl SharedValues {
    /// The same array or dictionary for every read of `key`.
    pub fn get_or_insert(
        &mut self,
        key: &str,
        value: Value,
        convert: impl FnOnce(&Value) -> Variant,
    ) -> Variant {
        let create =
            || SharedValue { variant: convert(&value), snapshot: value.clone(), normalized: value };
        self.by_key.entry(key.into()).or_insert_with(create).variant.clone()
    }

    /// `recipe` with the pending changes.
    pub fn apply_to(&self, mut recipe: Recipe) -> Result<Recipe> {
        for (key, shared) in &self.by_key {
            shared.apply_to(&mut recipe, key)?;
        }
        Ok(recipe)
    }

    /// Applies the pending changes, and returns whether there were any. An invalid change is
    /// reported and discarded.
    pub fn commit_to(&mut self, recipe: &mut Recipe) -> bool {
        self.is_commit_requested = false;
        let mut has_changed = false;
        self.by_key.retain(|key, shared| {
            let committed = log_error(shared.commit_to(recipe, key));
            has_changed |= committed == Some(true);
            committed.ok_or_else(|| make_read_only(&shared.variant)).is_ok()
        });
        has_changed
    }

    /// Forgets the value of a setting that is being assigned, as for any property in Godot.
    pub fn detach(&mut self, key: &str) {
        self.by_key.remove(key);
    }

    /// Forgets the values that no longer match `recipe`. Changing one in place is then an error.
    pub fn detach_outdated(&mut self, recipe: &Recipe) {
        self.by_key.retain(|key, shared| {
            let is_current = recipe.get(key).is_ok_and(|value| value == shared.normalized);
            if !is_current {
                make_read_only(&shared.variant);
            }
            is_current
        });
    }
}
