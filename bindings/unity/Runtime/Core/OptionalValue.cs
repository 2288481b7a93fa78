using System;

namespace Tilewright
{
    /// <summary>A setting that may be absent. Unlike <see cref="Nullable{T}"/>, Unity can serialize it.</summary>
    [Serializable]
    public struct OptionalValue<T>
    {
        /// <summary>Whether the setting is present.</summary>
        public bool HasValue;

        /// <summary>The setting, if it is present.</summary>
        public T Value;

        /// <summary>A setting that is present.</summary>
        public static implicit operator OptionalValue<T>(T value) =>
            new OptionalValue<T> { HasValue = true, Value = value };
    }
}
