using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

/// <summary>Parses the subset of YAML that Unity writes, into strings, lists and dictionaries.</summary>
internal static class UnityYaml
{
    /// <summary>The objects of a file, each with its file id, class name and fields.</summary>
    public static IEnumerable<(string FileId, string ClassName, Dictionary<string, object> Fields)> Parse(string text)
    {
        foreach (Match document in Regex.Matches(text, @"(?m)^--- !u!\d+ &(\d+)\n(\w+):\n((?: .*\n)*)"))
        {
            var fields = (Dictionary<string, object>)ParseValue("\n" + document.Groups[3].Value);
            yield return (document.Groups[1].Value, document.Groups[2].Value, fields);
        }
    }

    /// <summary>Parses all that follows a key's colon.</summary>
    private static object ParseValue(string text)
    {
        if (text[0] != '\n') return ParseFlowValue(Regex.Replace(text.Trim(), @"\n *", " "));
        string indent = Regex.Match(text, "\n *").Value;
        if (text[indent.Length] == '-')
        {
            return text.Split(indent + "- ").Skip(1)
                .Select(item => ParseValue(item[0] == '{' ? item : indent + "  " + item)).ToList();
        }
        return Regex.Split(text, indent + @"(?=\w)").Skip(1)
            .Select(entry => entry.Split(':', 2)).ToDictionary(pair => pair[0], pair => ParseValue(pair[1]));
    }

    private static object ParseFlowValue(string text) => text.FirstOrDefault() switch
    {
        '\'' => text[1..^1].Replace("''", "'", StringComparison.Ordinal),
        '"' => Regex.Unescape(text[1..^1]),
        '[' => new List<object>(),
        '{' => Regex.Matches(text, @"(\w+): (\w+)")
            .ToDictionary(match => match.Groups[1].Value, match => (object)match.Groups[2].Value),
        _ => text,
    };
}
