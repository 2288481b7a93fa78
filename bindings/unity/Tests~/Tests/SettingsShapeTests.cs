using System;
using System.Collections.Generic;
using System.Linq;
using Mocks;
using Tilewright;
using static Assertions;

/// <summary>Tagged unions, nested objects and optional values, with the core's example schema.</summary>
internal static class SettingsShapeTests
{
    private static string Schema => TestRunner.ReadRepositoryFile("tests/data/example-settings.schema.json");

    public static void TypedDefaultsAreThoseOfTheSchema()
    {
        var settings = new ExampleSettings { Pipeline = { new PoolsStepSettings(), new NestedStepSettings() } };
        AssertEqual((5, null, false), (settings.Movement.JumpHeight, settings.Start, settings.Title.HasValue));
        AssertEqual(
            Normalize("{\"pipeline\": [{\"type\": \"pools\"}, {\"type\": \"nested\"}]}"),
            Normalize(Json.Write(settings)));
        settings.Start = new StartSettings();
        AssertEqual(1, Parse(Normalize(Json.Write(settings))).Start.X);
    }

    public static void EveryShapeSurvivesTheLibraryAndUnitysSerializer()
    {
        var condition = new ConditionSettings
        {
            Roles = { Role.Boss },
            Not = new ConditionSettings { Rect = new RectSettings { Width = 3 } },
        };
        var nested =
            new NestedStepSettings { Pipeline = { new MirrorStepSettings { Vertical = true, Where = condition } } };
        var full = new ExampleSettings
        {
            Start = new StartSettings { X = 4, Y = 9 },
            Title = "",
            Pipeline = { new PoolsStepSettings { Coverage = 0.25 }, nested },
        };
        foreach (ExampleSettings settings in new[] { new ExampleSettings(), full })
        {
            string json = Json.Write(settings);
            AssertEqual(json, Json.Write(Parse(Normalize(json))));
            AssertEqual(json, Json.Write(MockSerializer.Clone(settings)));
        }
        AssertContains("\"not\": {\"terrains\": [], \"roles\": [], \"rect\": {", Json.Write(full));
        condition.Not.Rect.Width = 0;
        AssertThrows<TilewrightException>(
            () => Normalize(Json.Write(full)), "pipeline.1.pipeline.0.where.not.rect.width");
    }

    public static void InspectorEditsEveryShape()
    {
        string json = "{}", schema = Schema;
        ExampleSettings SetControl(string label, object value)
        {
            MockGui.Input[label] = value;
            Action<string, object> setValue =
                (key, input) => json = Library.SetValue(json, key, Json.Write(input), schema);
            EditorTests.FindType("SettingsGui").GetMethod("DrawFields")
                .Invoke(null, new[] { Json.Read(Library.DescribeFields(json, schema)), setValue });
            AssertTrue(MockGui.Input.Count == 0, $"a control called {label}");
            return Parse(json);
        }

        AssertEqual(7, SetControl("Jump Height", 7).Movement.JumpHeight);
        AssertTrue(SetControl("Title", true).Title.HasValue);
        AssertEqual("Crypt", SetControl(" ", "Crypt").Title.Value);
        AssertTrue(!SetControl("Title", false).Title.HasValue);
        SetControl("Start", true);
        AssertEqual(12, SetControl("Y", 12).Start.Y);
        AssertEqual(null, SetControl("Start", false).Start);

        SetControl("Add to Pipeline", true);
        AssertEqual(0.45, ((PoolsStepSettings)SetControl("Coverage", 0.45f).Pipeline[0]).Coverage);
        SetControl("Where", true);
        SetControl("boss", true);
        SetControl("TextArea", "lava\nice");
        SetControl("Not", true);
        var mirror = (MirrorStepSettings)SetControl("Type", "mirror").Pipeline.Single();
        AssertEqual(
            (Role.Boss, "ice", true),
            (mirror.Where.Roles.Single(), mirror.Where.Terrains[1], mirror.Where.Not != null));
        SetControl("Type", "nested");
        AssertEqual(1, ((NestedStepSettings)SetControl("Add to Pipeline", true).Pipeline.Single()).Pipeline.Count);
        AssertEqual(0, ((NestedStepSettings)SetControl("Remove 0 from Pipeline", true).Pipeline[0]).Pipeline.Count);
        AssertEqual(0, SetControl("Remove 0 from Pipeline", true).Pipeline.Count);
    }

    /// <summary>The library's complete form of some settings. Setting the default width changes nothing else.</summary>
    private static string Normalize(string json) => Library.SetValue(json, "width", "80", Schema);

    private static ExampleSettings Parse(string json) => Json.ToGroup<ExampleSettings>(Json.Read(json));
}
