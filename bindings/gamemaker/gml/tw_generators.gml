// Generators, which hold recipes, and the jobs that build them in the background.

/// @desc Creates a generator.
/// @param {String} _preset Such as "cave", "isaac", "bsp" or "world".
/// @param {Real|String} _seed A whole real, an int64, or any text.
/// @param {Struct} [_settings] Such as { width: 60, height: 40 }.
/// @returns {Struct.TwGenerator}
function tw_generator_from_preset(_preset, _seed, _settings = {}) {
    var _generator = new TwGenerator(__tw_generator_new(_preset, _seed));
    return _generator.set_all(_settings);
}

/// @desc Creates a generator from a recipe, as to_json() and the tilewright command write them.
/// @param {String|Struct} _recipe Its JSON, or a struct with the same keys.
/// @returns {Struct.TwGenerator}
function tw_generator_from_json(_recipe) {
    return new TwGenerator(__tw_generator_from_json(is_struct(_recipe) ? json_stringify(_recipe) : _recipe));
}

/// @desc The names that tw_generator_from_preset() takes.
/// @returns {Array<String>}
function tw_presets() {
    var _names = [];
    repeat (__tw_preset_count()) {
        array_push(_names, __tw_preset_name(array_length(_names)));
    }
    return _names;
}

/// @desc The JSON Schema of a preset's recipes, with each setting's type, range, default and help.
/// @param {String} [_preset] Leave it out for a schema that is `oneOf` every preset's.
/// @returns {Struct}
function tw_recipe_schema(_preset = "") {
    return json_parse(__tw_recipe_schema(_preset), undefined, true);
}

/// @desc A recipe: a preset, its settings and a seed. See tw_generator_from_preset().
/// @param {Real} _handle
function TwGenerator(_handle) : __TwGeneratorMethods() constructor {
    self.__attach(_handle);

    /// @desc Changes a setting, or the "seed".
    /// @param {String} _key A key such as "passes.0.steps" reaches into a list.
    /// @param {Any} _value A number, bool, string, array or struct.
    /// @returns {Struct.TwGenerator}
    static set = function(_key, _value) {
        var _exact_value = (__tw_check_string(_key, "key") == "seed") ? __tw_parse_seed(_value).text : _value;
        __tw_generator_set_json(self, _key, json_stringify([_exact_value]));
        return self;
    };

    /// @desc Changes several settings, and stops at the first that is rejected.
    /// @param {Struct} _settings
    /// @returns {Struct.TwGenerator}
    static set_all = function(_settings) {
        if (!is_struct(_settings)) {
            __tw_throw_argument_error("settings", _settings, "a struct");
        }
        // A struct has no order, and "passes" must come before "passes.0.steps".
        var _keys = struct_get_names(_settings);
        array_sort(_keys, true);
        for (var _i = 0; _i < array_length(_keys); _i++) {
            self.set(_keys[_i], struct_get(_settings, _keys[_i]));
        }
        return self;
    };

    /// @desc A copy of a setting's value. The "seed" is a string.
    /// @param {String} _key
    /// @returns {Any}
    static get = function(_key) {
        return __tw_generator_get_json(self, _key);
    };

    /// @desc Opens the world. The preset must be "world" or "world_small".
    /// @returns {Struct.TwWorld}
    static open_world = function() {
        return new TwWorld(__tw_world_open(self), self.get("seed"));
    };
}

/// @desc Work on another thread. Keep it in a variable: freeing it cancels it.
/// @param {Real} _handle
function TwJob(_handle) : __TwJobMethods() constructor {
    self.__attach(_handle);

    /// @desc Whether it has yet to end.
    /// @returns {Bool}
    static is_running = function() {
        return self.poll() == TW_JOB_RUNNING;
    };
}
