using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Tilewright;
using static Assertions;
using JsonObject = System.Collections.Generic.Dictionary<string, object>;

/// <summary>The generated imports and structs, against the library and the model of its C API.</summary>
internal static class NativeInterfaceTests
{
    private static readonly Dictionary<string, Type> RenamedStructs = new Dictionary<string, Type>
    {
        ["TwKey"] = typeof(DoorKey),
        ["TwRect"] = typeof(CellRect),
        ["TwTile"] = typeof(WorldTile),
        ["TwVector"] = typeof(TorusVector),
    };

    private static JsonObject Api => (JsonObject)Json.Read(TestRunner.ReadRepositoryFile("tests/ship/api.json"));

    public static void EveryFunctionIsImportedFromTheLibrary()
    {
        AssertSequenceEqual(
            ((JsonObject)Api["functions"]).Keys.OrderBy(name => name),
            typeof(Native).GetMethods(BindingFlags.Static | BindingFlags.NonPublic)
                .Select(method => method.Name).OrderBy(name => name));
        Marshal.PrelinkAll(typeof(Native));
        AssertEqual(Library.AbiVersion, Library.LoadedAbiVersion);
    }

    public static void StructsHaveTheLayoutsOfTheCStructs()
    {
        var structs = (JsonObject)Api["structs"];
        AssertTrue(structs.Count > 20, "the API's structs");
        foreach ((string name, object layout) in structs)
        {
            Type type =
                RenamedStructs.GetValueOrDefault(name) ?? typeof(Map).Assembly.GetType($"Tilewright.{name[2..]}");
            AssertEqual((name, ((JsonObject)layout)["size"]), (name, (double)Marshal.SizeOf(type)));
            foreach (JsonObject field in (List<object>)((JsonObject)layout)["fields"])
            {
                // An array is one field for each element.
                string fieldName = ((string)field["name"]).Replace("_", "") + (field.ContainsKey("length") ? "0" : "");
                const BindingFlags flags = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
                IntPtr offset = Marshal.OffsetOf(type, type.GetField(fieldName, flags | BindingFlags.IgnoreCase).Name);
                AssertEqual((name, fieldName, field["offset"]), (name, fieldName, (double)offset));
            }
        }
    }
}
