using System;
using System.Linq;

namespace Tilewright
{
    /// <summary>The library's limits, special values and description of itself.</summary>
    public static partial class Library
    {
        /// <summary>
        /// The ABI version of the binary that is loaded. It must be at least <see cref="AbiVersion"/>.
        /// </summary>
        public static int LoadedAbiVersion => (int)Native.tw_abi_version();

        /// <summary>Why the native library cannot be used, or null if it can.</summary>
        public static string FindLoadError()
        {
            try
            {
                return LoadedAbiVersion >= AbiVersion
                    ? null
                    : "An older Tilewright native library is still loaded. Restart Unity to load this package's.";
            }
            catch (Exception exception) when (exception is DllNotFoundException or EntryPointNotFoundException)
            {
                return "Tilewright's native library (tilewright.dll, libtilewright.so or libtilewright.dylib) could " +
                    "not be loaded. Install a package whose Plugins directory has the one for this platform.";
            }
        }

        /// <summary>The names that <see cref="Generator.FromPreset(string, ulong)"/> takes.</summary>
        public static string[] Presets() => Enumerable.Range(0, CountPresets()).Select(GetPresetName).ToArray();
    }
}
