// Copying arrays and buffers to and from the native library's staging buffer.

/// @ignore
/// @param {Id.Buffer} _buffer
/// @returns {Real} Its size in bytes.
function __tw_get_buffer_size(_buffer) {
    if (!buffer_exists(_buffer)) {
        __tw_throw_argument_error("buffer", _buffer, "a buffer that exists");
    }
    return buffer_get_size(_buffer);
}

/// @ignore
/// @desc Validates a range of a buffer, and returns it as { buffer, offset, size }.
/// @param {Id.Buffer} _buffer
/// @param {Real} _offset In bytes.
/// @param {Real|Undefined} _size In bytes. By default the range ends at the used size, if the buffer has one.
/// @returns {Any}
function __tw_slice_buffer(_buffer, _offset, _size) {
    var _capacity = __tw_get_buffer_size(_buffer);
    if (!(_offset >= 0 && _offset <= _capacity)) {
        __tw_throw_argument_error("offset", _offset, "from 0 to " + string(_capacity));
    }
    var _used_size = buffer_get_used_size(_buffer);
    var _length = _size ?? (((_used_size > _offset) ? _used_size : _capacity) - _offset);
    if (!(_length >= 0 && _offset + _length <= _capacity)) {
        __tw_throw_argument_error("size", _length, "from 0 to " + string(_capacity - _offset));
    }
    return { buffer: _buffer, offset: _offset, size: _length };
}

/// @ignore
/// @desc Stages the input array of the next native call.
/// @param {Any} _data An array of numbers, a whole buffer, or the result of __tw_slice_buffer().
function __tw_stage_input(_data) {
    if (is_array(_data)) {
        __tw_stage_numbers(json_stringify(_data));
    } else {
        var _slice = is_struct(_data) ? _data : __tw_slice_buffer(_data, 0, __tw_get_buffer_size(_data));
        __tw_stage_bytes(buffer_get_address(_slice.buffer), _slice.offset, _slice.size);
    }
}

/// @ignore
/// @desc Moves the output that a native call staged to a buffer. A grow buffer is enlarged to fit.
/// @param {Real} _size In bytes.
/// @param {Id.Buffer|Undefined} _buffer If undefined, a new buffer is created.
/// @returns {Id.Buffer}
function __tw_read_output(_size, _buffer) {
    var _target = _buffer ?? buffer_create(max(_size, 1), buffer_fixed, 1);
    if (__tw_get_buffer_size(_target) < _size && buffer_get_type(_target) == buffer_grow) {
        buffer_resize(_target, _size);
    }
    __tw_take_staged_bytes(buffer_get_address(_target), buffer_get_size(_target));
    buffer_set_used_size(_target, _size);
    buffer_seek(_target, buffer_seek_start, 0);
    return _target;
}
