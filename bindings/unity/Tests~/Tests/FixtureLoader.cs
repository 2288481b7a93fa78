using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using Mocks;
using Tilewright;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Assertions;
using Fields = System.Collections.Generic.Dictionary<string, object>;
using Object = UnityEngine.Object;

/// <summary>
/// Loads the assets and scenes of release 0.1.0 as Unity would: it finds each script by its GUID, and each field by its
/// name. A stored field that the script no longer serializes fails the test.
/// </summary>
internal static class FixtureLoader
{
    public const string FixtureDirectory = "tests/Fixtures/0.1.0";

    /// <summary>The file id of the built-in Tile script.</summary>
    private const string TileScriptId = "13312";

    public static T Load<T>(string fileName) =>
        LoadObjects($"{FixtureDirectory}/{fileName}").Values.OfType<T>().First();

    private static Dictionary<string, Object> LoadObjects(string path)
    {
        var objects = new Dictionary<string, Object>();
        var documents = UnityYaml.Parse(File.ReadAllText(path)).ToArray();
        foreach ((string fileId, string className, Fields fields) in documents)
        {
            GameObject FindOwner() => (GameObject)Resolve((Fields)fields["m_GameObject"], objects);
            objects[fileId] = className switch
            {
                "GameObject" => new GameObject((string)fields["m_Name"]),
                "Transform" => FindOwner().transform,
                "Tilemap" => FindOwner().AddComponent<Tilemap>(),
                _ when FindOwner() != null => FindOwner().AddComponent(FindScript((Fields)fields["m_Script"])),
                _ => (Object)Activator.CreateInstance(FindScript((Fields)fields["m_Script"])),
            };
        }
        foreach ((string fileId, _, Fields fields) in documents) Populate(objects[fileId], fields, objects);
        return objects;
    }

    private static Type FindScript(Fields reference)
    {
        if (reference["fileID"].Equals(TileScriptId)) return typeof(Tile);
        string name = Path.GetFileNameWithoutExtension(FindAsset("package", reference));
        return typeof(RecipeAsset).Assembly.GetType($"Tilewright.{name}", throwOnError: true);
    }

    private static string FindAsset(string directory, Fields reference) =>
        Directory.GetFiles(directory, "*.meta", SearchOption.AllDirectories).Select(meta => meta[..^".meta".Length])
            .Single(asset => reference["guid"].Equals(PackageTests.ReadGuid(asset)));

    private static Object Resolve(Fields reference, Dictionary<string, Object> objects) =>
        (reference.ContainsKey("guid") ? LoadObjects(FindAsset(FixtureDirectory, reference)) : objects)
            .GetValueOrDefault((string)reference["fileID"]);

    private static object Populate(object target, Fields fields, Dictionary<string, Object> objects)
    {
        // The engine's own fields begin with "m_".
        foreach ((string name, object value) in fields.Where(it => !it.Key.StartsWith("m_", StringComparison.Ordinal)))
        {
            FieldInfo field =
                MockSerializer.GetSerializedFields(target.GetType()).SingleOrDefault(it => it.Name == name);
            AssertTrue(field != null, $"{target.GetType().Name} to serialize {name}");
            field.SetValue(target, Deserialize(value, field.FieldType, objects));
        }
        return target;
    }

    private static object Deserialize(object value, Type type, Dictionary<string, Object> objects)
    {
        if (type == typeof(bool)) return value.Equals("1");
        if (type.IsEnum) return Enum.Parse(type, (string)value);
        if (value is string) return Convert.ChangeType(value, type, CultureInfo.InvariantCulture);
        if (typeof(Object).IsAssignableFrom(type)) return Resolve((Fields)value, objects);
        if (value is Fields fields) return Populate(Activator.CreateInstance(type), fields, objects);
        var list = (IList)Activator.CreateInstance(type);
        foreach (object item in (IList)value) list.Add(Deserialize(item, type.GenericTypeArguments[0], objects));
        return list;
    }
}
