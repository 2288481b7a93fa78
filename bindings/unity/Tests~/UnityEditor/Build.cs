using System;
using System.Linq;
using Mocks;

namespace UnityEditor
{
    public enum BuildTarget { StandaloneWindows, StandaloneWindows64, StandaloneLinux64, iOS, Android, WebGL }

    public enum ScriptingImplementation { Mono2x, IL2CPP }

    [Flags]
    public enum AndroidArchitecture { None = 0, ARMv7 = 1, ARM64 = 2 }

    public sealed class PlayerSettings
    {
        public static ScriptingImplementation GetScriptingBackend(Build.NamedBuildTarget buildTarget) =>
            MockEditor.AndroidBackend;

        public class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; }
        }
    }

    public sealed class PluginImporter
    {
        public string assetPath { get; private set; }

        public static PluginImporter[] GetImporters(BuildTarget platform) => MockEditor.Plugins
            .Where(plugin => plugin.Target == platform)
            .Select(plugin => new PluginImporter { assetPath = plugin.Path })
            .ToArray();
    }
}

namespace UnityEditor.Build
{
    public readonly struct NamedBuildTarget
    {
        public static readonly NamedBuildTarget Android;
    }

    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; set; }
    }

    public sealed class BuildReport
    {
        public BuildSummary summary { get; set; }
    }
}
