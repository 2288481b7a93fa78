using System;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Mathf
    {
        public static int Max(int a, int b) => Math.Max(a, b);

        public static float Max(float a, float b) => Math.Max(a, b);
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;

        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);

        public static bool operator ==(Vector3 lhs, Vector3 rhs) => lhs.Equals(rhs);

        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !lhs.Equals(rhs);

        public override bool Equals(object other) => other is Vector3 v && (x, y, z) == (v.x, v.y, v.z);

        public override int GetHashCode() => HashCode.Combine(x, y, z);

        public override string ToString() => $"({x}, {y}, {z})";

        internal static Vector3 FromNumerics(Numerics.Vector3 vector) => new Vector3(vector.X, vector.Y, vector.Z);

        internal Numerics.Vector3 ToNumerics() => new Numerics.Vector3(x, y, z);
    }

    public struct Quaternion
    {
        private Numerics.Quaternion value;

        public static Vector3 operator *(Quaternion rotation, Vector3 point) =>
            Vector3.FromNumerics(Numerics.Vector3.Transform(point.ToNumerics(), rotation.value));

        public static Quaternion Euler(float x, float y, float z)
        {
            const float radians = MathF.PI / 180;
            return new Quaternion
            {
                value = Numerics.Quaternion.CreateFromYawPitchRoll(y * radians, x * radians, z * radians),
            };
        }

        public static Quaternion Inverse(Quaternion rotation) =>
            new Quaternion { value = Numerics.Quaternion.Inverse(rotation.value) };
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) =
            (origin, Vector3.FromNumerics(Numerics.Vector3.Normalize(direction.ToNumerics())));

        public Vector3 origin { get; }

        public Vector3 direction { get; }

        public Vector3 GetPoint(float distance) => origin + direction * distance;
    }

    public struct Plane
    {
        private readonly Numerics.Plane value;

        public Plane(Vector3 a, Vector3 b, Vector3 c) =>
            value = Numerics.Plane.CreateFromVertices(a.ToNumerics(), b.ToNumerics(), c.ToNumerics());

        /// <summary>`enter` is negative for a plane behind the ray, and 0 for one parallel to it.</summary>
        public bool Raycast(Ray ray, out float enter)
        {
            float slope = Numerics.Plane.DotNormal(value, ray.direction.ToNumerics());
            enter = slope == 0 ? 0 : -Numerics.Plane.DotCoordinate(value, ray.origin.ToNumerics()) / slope;
            return enter > 0;
        }
    }

    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);

        public int x { get; set; }

        public int y { get; set; }

        public int z { get; set; }
    }

    public struct BoundsInt
    {
        public BoundsInt(Vector3Int position, Vector3Int size) => (this.position, this.size) = (position, size);

        public Vector3Int position { get; set; }

        public Vector3Int size { get; set; }
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public float x { get; set; }

        public float y { get; set; }

        public float width { get; set; }

        public float height { get; set; }

        public Vector2 center => new Vector2(x + width / 2, y + height / 2);

        public bool Contains(Vector2 point) =>
            point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
    }

    public struct Color
    {
        public static Color red => default;

        public static Color green => default;

        public static Color yellow => default;
    }

    public struct Color32
    {
        public byte r, g, b, a;

        public Color32(byte r, byte g, byte b, byte a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
    }
}
