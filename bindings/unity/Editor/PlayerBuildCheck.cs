#if !TILEWRIGHT_EDITOR_ONLY
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace TilewrightEditor
{
    /// <summary>Fails a player build that could not load the native library on the device.</summary>
    internal sealed class PlayerBuildCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            BuildTarget target = report.summary.platform;
            if (!PluginImporter.GetImporters(target).Any(IsNativeLibrary))
            {
                throw new BuildFailedException(
                    $"Tilewright's package has no native library for {target} in its Plugins directory. Install one " +
                    "that has, or define TILEWRIGHT_EDITOR_ONLY if the game only uses tiles built in the editor.");
            }
            if (target == BuildTarget.Android
                && (PlayerSettings.GetScriptingBackend(NamedBuildTarget.Android) != ScriptingImplementation.IL2CPP
                    || PlayerSettings.Android.targetArchitectures != AndroidArchitecture.ARM64))
            {
                throw new BuildFailedException(
                    "Tilewright's libtilewright.so for Android is ARM64. In Player Settings, set Scripting Backend " +
                    "to IL2CPP, and Target Architectures to ARM64 only.");
            }
        }

        private static bool IsNativeLibrary(PluginImporter plugin) =>
            Path.GetFileNameWithoutExtension(plugin.assetPath) is "tilewright" or "libtilewright";
    }
}
#endif
