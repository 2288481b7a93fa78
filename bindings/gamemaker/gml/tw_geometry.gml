// Rectangles, and arithmetic on a torus.

/// @desc A block of cells. Any struct with these four variables will do. Calls round each of them down.
/// @param {Real} _x The leftmost column.
/// @param {Real} _y The top row.
/// @param {Real} _width
/// @param {Real} _height
/// @returns {Struct.TwRect}
function tw_rect(_x, _y, _width, _height) {
    return new TwRect(_x, _y, _width, _height);
}

/// @desc See tw_rect().
/// @param {Real} _x
/// @param {Real} _y
/// @param {Real} _width
/// @param {Real} _height
function TwRect(_x, _y, _width, _height) constructor {
    self.x = _x;
    self.y = _y;
    self.width = _width;
    self.height = _height;
}

/// @desc Arithmetic on a plane that wraps both ways, in any unit: tiles or pixels.
/// @param {Real} _width
/// @param {Real} _height
function TwTorus(_width, _height) constructor {
    self.width = _width;
    self.height = _height;

    /// @desc The same point, from 0 up to the size, as { x, y }.
    /// @param {Real} _x
    /// @param {Real} _y
    /// @returns {Struct.TwPoint}
    static wrap = function(_x, _y) {
        return __tw_torus_wrap(self.width, self.height, _x, _y);
    };

    /// @desc The shortest displacement from the first point to the second, as { x, y }.
    /// @param {Real} _x1
    /// @param {Real} _y1
    /// @param {Real} _x2
    /// @param {Real} _y2
    /// @returns {Struct.TwPoint}
    static difference = function(_x1, _y1, _x2, _y2) {
        return __tw_torus_difference(self.width, self.height, _x1, _y1, _x2, _y2);
    };

    /// @desc The length of that displacement.
    /// @param {Real} _x1
    /// @param {Real} _y1
    /// @param {Real} _x2
    /// @param {Real} _y2
    /// @returns {Real}
    static distance = function(_x1, _y1, _x2, _y2) {
        return __tw_torus_distance(self.width, self.height, _x1, _y1, _x2, _y2);
    };

    /// @desc The copy of a point that is nearest to a viewer, as { x, y }: where that camera should draw it.
    /// @param {Real} _x
    /// @param {Real} _y
    /// @param {Real} _viewer_x
    /// @param {Real} _viewer_y
    /// @returns {Struct.TwPoint}
    static nearest = function(_x, _y, _viewer_x, _viewer_y) {
        return __tw_torus_nearest(self.width, self.height, _x, _y, _viewer_x, _viewer_y);
    };
}
