using System;
using System.Diagnostics;
using System.Threading.Tasks;
using Mocks;
using Tilewright;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using static Assertions;

/// <summary>The editor with a missing native library, and with one whose threads are running.</summary>
internal static class NativeLibraryTests
{
    public static void PlayerBuildFailsWithoutALibraryThatTheDeviceCanLoad()
    {
        var check = (IPreprocessBuildWithReport)Activator.CreateInstance(EditorTests.FindType("PlayerBuildCheck"));
        void Build(BuildTarget target) =>
            check.OnPreprocessBuild(new BuildReport { summary = new BuildSummary { platform = target } });
        MockEditor.Plugins.Add((BuildTarget.StandaloneWindows64, "Plugins/Win64/tilewright.dll"));
        MockEditor.Plugins.Add((BuildTarget.Android, "Plugins/Android/libtilewright.so"));
        MockEditor.Plugins.Add((BuildTarget.iOS, "Assets/tilewright/libother.a"));
        Build(BuildTarget.StandaloneWindows64);
        foreach (BuildTarget target in new[] { BuildTarget.iOS, BuildTarget.WebGL, BuildTarget.StandaloneWindows })
        {
            AssertThrows<BuildFailedException>(() => Build(target), $"no native library for {target}");
        }

        PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
        AssertThrows<BuildFailedException>(() => Build(BuildTarget.Android), "IL2CPP");
        MockEditor.AndroidBackend = ScriptingImplementation.IL2CPP;
        Build(BuildTarget.Android);
        PlayerSettings.Android.targetArchitectures |= AndroidArchitecture.ARMv7;
        AssertThrows<BuildFailedException>(() => Build(BuildTarget.Android), "ARM64");
    }

    public static void MissingLibraryIsNamedAndNothingIsCreated()
    {
        AssertEqual(null, Library.FindLoadError());
        var start = new ProcessStartInfo(
            Process.GetCurrentProcess().MainModule.FileName,
            $"Tilewright.Tests.exe \"{TestRunner.RepositoryPath}\" " +
            $"{nameof(NativeLibraryTests)}.{nameof(RunWithoutLibrary)}");
        (start.UseShellExecute, start.RedirectStandardOutput) = (false, true);
        start.Environment.Remove("LD_LIBRARY_PATH");
        using var process = Process.Start(start);
        AssertContains("1 of 1 tests passed", process.StandardOutput.ReadToEnd());
    }

    public static void ScriptReloadCancelsAnAwaitedBuild()
    {
        EditorTests.InvokeStatic("ScriptReload", "Register");
        using var generator = Generator.FromSettings(new CaveSettings { Width = 8192, Height = 8192, MinFloor = 1 });
        Task<Map> task = generator.BuildDungeonAsync();
        MockEditor.BeforeAssemblyReload();
        AssertThrows<OperationCanceledException>(() => task.GetAwaiter().GetResult());
        AssertEqual(TaskStatus.Canceled, task.Status);
    }

    private static void RunWithoutLibrary()
    {
        foreach (string item in new[] { "CreateLevel", "CreateWorld" })
        {
            AssertThrows<DllNotFoundException>(() => EditorTests.RunMenuItem(item), "libtilewright.so");
        }
        AssertEqual((0, 0), (MockScene.Components.Count, MockEditor.AssetPaths.Count));
        EditorTests.CreateInspector("RecipeAssetEditor", ScriptableObject.CreateInstance<RecipeAsset>())
            .OnInspectorGUI();
        AssertContains("libtilewright.so", MockGui.Message);
        EditorTests.InvokeStatic("ScriptReload", "Register");
        MockEditor.BeforeAssemblyReload?.Invoke();
    }
}
