using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Tilewright
{
    /// <summary>JSON, which .NET Standard lacks. It reads only text that the library accepts, unvalidated.</summary>
    internal static class Json
    {
        private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
        private static readonly Regex Token = new Regex(@"""(?>[^""\\]+|\\.)*""|[\[\]{}]|[\w.+-]+");

        public static string Write(object value) => value switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            string text => $"\"{Regex.Replace(text, @"[\x00-\x1f""\\]", match => $"\\u{(int)match.Value[0]:x4}")}\"",
            Enum choice => Write(Regex.Replace(choice.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant()),
            double number when double.IsFinite(number) => number.ToString("R", Invariant),
            double number => Write(number.ToString(Invariant)),
            SettingGroup group => Write(group.Save(new Dictionary<string, object>())),
            Dictionary<string, object> values =>
                $"{{{string.Join(", ", values.Select(pair => $"\"{pair.Key}\": {Write(pair.Value)}"))}}}",
            IEnumerable items => $"[{string.Join(", ", items.Cast<object>().Select(Write))}]",
            _ => Convert.ToString(value, Invariant),
        };

        /// <summary>Returns null, a bool, a double, a string, or a list or dictionary of those.</summary>
        public static object Read(string json)
        {
            Match token = Token.Match(json);
            return ReadValue(ref token);
        }

        public static T ToChoice<T>(object value) where T : Enum =>
            (T)Enum.Parse(typeof(T), ((string)value).Replace("_", ""), ignoreCase: true);

        public static T ToGroup<T>(object value) where T : SettingGroup, new() =>
            (T)new T().Load((Dictionary<string, object>)value);

        public static Converter<object, List<T>> ListOf<T>(Converter<object, T> convert) =>
            value => ((List<object>)value).ConvertAll(convert);

        public static Converter<object, T> OrDefault<T>(Converter<object, T> convert) =>
            value => value == null ? default : convert(value);

        private static object ReadValue(ref Match token)
        {
            string text = token.Value;
            token = token.NextMatch();
            if (text[0] == '"') return Regex.Unescape(text[1..^1]);
            if (text is "null" or "true" or "false") return text == "null" ? null : text == "true";
            if (text is not ("[" or "{")) return double.Parse(text, Invariant);

            var items = new List<object>();
            while (token.Value is not ("]" or "}")) items.Add(ReadValue(ref token));
            token = token.NextMatch();
            if (text == "[") return items;

            var values = new Dictionary<string, object>();
            for (int index = 0; index < items.Count; index += 2) values[(string)items[index]] = items[index + 1];
            return values;
        }
    }
}
