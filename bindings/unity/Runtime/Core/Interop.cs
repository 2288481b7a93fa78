using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

[assembly: InternalsVisibleTo("Tilewright.Editor"), InternalsVisibleTo("Tilewright.Tests")]

namespace Tilewright
{
    /// <summary>The C API's conventions for errors, text and lists, which the generated wrappers use.</summary>
    internal static unsafe class Interop
    {
        private static readonly UTF8Encoding Utf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Check(int status)
        {
            if (status != Library.Ok) throw CreateException(status);
        }

        /// <summary>Guards a C function that reads an array without being told its length.</summary>
        public static void CheckLength(int length, int width, int height, string name)
        {
            if (width >= 0 && height >= 0 && length == (long)width * height) return;
            throw new ArgumentException($"There are {length} {name} for {width} x {height} cells.", name);
        }

        public static byte[] ToUtf8(string text, string name)
        {
            if (text == null) throw new ArgumentNullException(name);
            if (text.Contains('\0')) throw new ArgumentException("The text contains a NUL character.", name);
            return Utf8.GetBytes(text + '\0');
        }

        public static string FromUtf8(byte[] bytes) => Utf8.GetString(bytes, 0, bytes.Length - 1);

        /// <summary>
        /// Resizes a list after a call that ends in (buffer, count, total), and returns whether to call again. An
        /// empty array is passed as NULL, which queries the total.
        /// </summary>
        public static bool ResizeList<T>(ref T[] items, int status, nuint total)
        {
            bool wasQuery = items.Length == 0, wasTooShort = status == (int)ErrorKind.Buffer && !wasQuery;
            if (!wasTooShort) Check(status);
            Array.Resize(ref items, wasTooShort ? 0 : checked((int)total));
            return wasTooShort || wasQuery && total > 0;
        }

        private static TilewrightException CreateException(int status) =>
            new TilewrightException((ErrorKind)status, Marshal.PtrToStringUTF8((IntPtr)Native.tw_last_error()));
    }
}
