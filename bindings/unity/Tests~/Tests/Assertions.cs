using System;
using System.Collections.Generic;
using System.Linq;

internal static class Assertions
{
    public static void AssertTrue(bool condition, string expectation = "a condition to hold")
    {
        if (!condition) throw new AssertionException($"Expected {expectation}.");
    }

    public static void AssertEqual<T>(T expected, T actual) =>
        AssertTrue(EqualityComparer<T>.Default.Equals(expected, actual), $"{expected}, but got {actual}");

    public static void AssertContains(string expected, string actual) =>
        AssertTrue(actual?.Contains(expected, StringComparison.Ordinal) == true, $"\"{expected}\" in \"{actual}\"");

    public static void AssertSequenceEqual<T>(IEnumerable<T> expected, IEnumerable<T> actual)
    {
        T[] expectedItems = expected.ToArray(), actualItems = actual.ToArray();
        AssertTrue(expectedItems.Length > 0, "a non-empty sequence");
        AssertEqual(expectedItems.Length, actualItems.Length);
        for (int index = 0; index < expectedItems.Length; index++)
        {
            if (EqualityComparer<T>.Default.Equals(expectedItems[index], actualItems[index])) continue;
            AssertTrue(false, $"{expectedItems[index]} at index {index}, but got {actualItems[index]}");
        }
    }

    public static T AssertThrows<T>(Action action, string expectedText = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            AssertContains(expectedText, exception.Message);
            return exception;
        }
        throw new AssertionException($"Expected {typeof(T).Name}.");
    }

    private sealed class AssertionException : Exception
    {
        public AssertionException(string message) : base(message) { }
    }
}
