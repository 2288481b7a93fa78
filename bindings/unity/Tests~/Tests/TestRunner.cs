using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Mocks;

/// <summary>Runs each public static method of each class whose name ends in Tests.</summary>
internal static class TestRunner
{
    public static string RepositoryPath { get; private set; }

    public static string ReadRepositoryFile(string path) => File.ReadAllText(Path.Combine(RepositoryPath, path));

    /// <summary>The arguments are the repository's path and, optionally, "Class.Method" of one method to run.</summary>
    private static int Main(string[] arguments)
    {
        RepositoryPath = arguments[0];
        const BindingFlags flags = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static;
        MethodInfo[] tests = typeof(TestRunner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(flags))
            .Where(method => arguments.Length > 1 ? GetName(method) == arguments[1] : method.IsPublic)
            .ToArray();
        int passedCount = tests.Count(RunTest);
        Console.WriteLine($"{passedCount} of {tests.Length} tests passed on Mono");
        return passedCount == tests.Length && passedCount > 0 ? 0 : 1;
    }

    private static string GetName(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

    private static bool RunTest(MethodInfo test)
    {
        MockScene.Reset();
        MockEditor.Reset();
        MockGui.Input.Clear();
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {GetName(test)}: {failure.InnerException}");
            return false;
        }
    }
}
