// Structs that own native objects. GML has no destructors, so weak references detect dead owners.

/// @desc The parent of every struct that owns a native object. The object is freed some time after the struct is garbage collected, or at once by free().
/// @param {String} _kind
function TwResource(_kind) constructor {
    self.__kind = _kind;
    self.__handle = 0;

    /// @desc Frees the native memory now. Any later use is an error, apart from another free().
    static free = function() {
        __tw_free_handle(self.__kind, self.__handle);
    };

    /// @ignore
    /// @desc Takes ownership of a native object.
    /// @param {Real} _handle
    static __attach = function(_handle) {
        self.__handle = _handle;
        __tw_track_resource({ owner: weak_ref_create(self), kind: self.__kind, handle: _handle });
    };
}

/// @ignore
/// @desc Returns the handle of an argument, which must be a TwResource of this kind.
/// @param {Any} _resource
/// @param {String} _kind
/// @returns {Real}
function __tw_get_handle(_resource, _kind) {
    if (!is_struct(_resource) || struct_get(_resource, "__kind") != _kind) {
        throw new TwError(TW_ERROR_HANDLE, "`" + _kind + "` is not a Tilewright " + _kind);
    }
    return _resource.__handle;
}

/// @ignore
/// @desc Registers a new object, and frees any of 8 older ones whose owners were garbage collected.
/// @param {Struct} _new_entry As { owner, kind, handle }.
function __tw_track_resource(_new_entry) {
    static _entries = [];
    static _cursor = 0;

    repeat (min(array_length(_entries), 8)) {
        _cursor = (_cursor + 1) % array_length(_entries);
        var _entry = _entries[_cursor];
        if (!weak_ref_alive(_entry.owner)) {
            __tw_free_handle(_entry.kind, _entry.handle);
            _entries[_cursor] = _entries[array_length(_entries) - 1];
            array_pop(_entries);
        }
    }
    array_push(_entries, _new_entry);
}
