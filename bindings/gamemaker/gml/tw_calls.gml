// Errors, and the conversion of arguments and results of native calls.
// Names that begin with two underscores are private.
// Every field and method is accessed through `self`: a bare name could be one of the game's assets.

/// @desc What every Tilewright function throws. It has the fields of a runtime exception, and a `status`.
/// @param {Real} _status A TW_ERROR_ constant.
/// @param {String} _message The cause.
function TwError(_status, _message) constructor {
    self.status = _status;
    self.message = _message;
    self.longMessage = "Tilewright: " + _message;
    self.stacktrace = debug_get_callstack();
    // The last entry is always 0.
    array_pop(self.stacktrace);
    /// The script or event of the game that called Tilewright.
    self.script = "";
    /// The line of that call, or 0 if the runner does not report it.
    self.line = 0;
    for (var _i = 0; _i < array_length(self.stacktrace) && self.script == ""; _i++) {
        var _parts = string_split(self.stacktrace[_i] + ":", ":");
        if (!__tw_is_library_frame(_parts[0])) {
            self.script = _parts[0];
            self.line = real("0" + string_digits(_parts[1]));
        }
    }

    /// @returns {String}
    static toString = function() {
        return self.longMessage;
    };
}

/// @ignore
/// @desc Whether a call stack entry is one of Tilewright's functions. A method's name ends with its script's.
/// @param {String} _name
/// @returns {Bool}
function __tw_is_library_frame(_name) {
    var _is_constructor = string_starts_with(_name, "gml_Script_Tw") && ord(string_char_at(_name, 14)) <= ord("Z");
    return _is_constructor || string_pos("@tw_", _name) > 0
        || string_starts_with(_name, "gml_Script_tw_") || string_starts_with(_name, "gml_Script___tw_");
}

/// @ignore
/// @param {String} _name The parameter.
/// @param {Any} _value Its invalid value.
/// @param {String} _requirement What it must be.
function __tw_throw_argument_error(_name, _value, _requirement) {
    throw new TwError(TW_ERROR_ARGUMENT, "`" + _name + "` is " + string(_value) + ", but must be " + _requirement);
}

/// @ignore
/// @desc Returns a native call's number, or throws its error.
/// @param {Real} _result
/// @returns {Real}
function __tw_check_number(_result) {
    if (_result <= -__TW_STATUS_SCALE) {
        throw new TwError(_result / __TW_STATUS_SCALE, __tw_last_error());
    }
    return _result;
}

/// @ignore
/// @desc Returns the value in a native call's JSON, or throws its error.
/// @param {String} _json
/// @returns {Any}
function __tw_parse_result(_json) {
    if (!is_string(_json) || _json == "") {
        throw new TwError(TW_ERROR_INTERNAL, "the native library is not loaded: the extension has no binary for this platform");
    }
    // Without `true`, a tag such as "@@nan$$" would be converted to a number.
    var _result = json_parse(_json, undefined, true);
    if (_result.status != TW_OK) {
        throw new TwError(_result.status, __tw_last_error());
    }
    return _result.value;
}

/// @ignore
/// @desc Returns a string argument. Native code would dereference a value of any other type.
/// @param {Any} _value
/// @param {String} _name
/// @returns {String}
function __tw_check_string(_value, _name) {
    if (!is_string(_value)) {
        __tw_throw_argument_error(_name, _value, "a string");
    }
    return _value;
}

/// @ignore
/// @desc Returns all 64 bits of a seed, as { high, low, text }. The latest is cached, since every repaint needs it.
/// @param {Real|String} _seed
/// @returns {Any}
function __tw_parse_seed(_seed) {
    static _cached_key = "";
    static _cached_bits = {};

    if (!is_string(_seed) && !is_numeric(_seed)) {
        __tw_throw_argument_error("seed", _seed, "a real, an int64 or a string");
    }
    var _key = typeof(_seed) + string(_seed);
    if (_key != _cached_key) {
        _cached_bits = (is_string(_seed) || is_int64(_seed)) ? __tw_seed_from_text(string(_seed)) : __tw_seed_from_real(_seed);
        _cached_key = _key;
    }
    return _cached_bits;
}

/// @ignore
/// @desc Copies `_options` over `_defaults`, and rejects a key that `_defaults` lacks.
/// @param {Struct} _options
/// @param {Struct} _defaults
/// @returns {Any}
function __tw_merge_options(_options, _defaults) {
    if (!is_struct(_options)) {
        __tw_throw_argument_error("options", _options, "a struct");
    }
    var _names = struct_get_names(_options);
    for (var _i = 0; _i < array_length(_names); _i++) {
        if (!struct_exists(_defaults, _names[_i])) {
            throw new TwError(TW_ERROR_ARGUMENT, "`" + _names[_i] + "` is not an option; there are: " + string(struct_get_names(_defaults)));
        }
        struct_set(_defaults, _names[_i], struct_get(_options, _names[_i]));
    }
    return _defaults;
}
