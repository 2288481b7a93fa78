using System;

namespace Tilewright
{
    /// <summary>A call that the library refused. The message names the cause, and nothing has changed.</summary>
    public sealed class TilewrightException : Exception
    {
        internal TilewrightException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>The kind of error.</summary>
        public ErrorKind Kind { get; }
    }
}
