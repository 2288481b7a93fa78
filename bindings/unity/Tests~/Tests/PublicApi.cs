using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

/// <summary>Lists the public members of an assembly, as text that a caller's source code depends on.</summary>
internal static class PublicApi
{
    public static IEnumerable<string> ListMembers(Assembly assembly) =>
        from type in assembly.GetExportedTypes()
        from member in type.GetMembers().Where(member => member.DeclaringType == type)
        from text in DescribeMember(member)
        select $"{type.Name}.{text}";

    private static IEnumerable<string> DescribeMember(MemberInfo member)
    {
        if (member is FieldInfo { IsSpecialName: false } field)
        {
            string value = field.DeclaringType.IsEnum ? $" = {field.GetRawConstantValue()}" : "";
            yield return $"{field.Name}: {FormatType(field.FieldType)}{value}";
        }
        if (member is not MethodBase method) yield break;
        string result = (method.IsStatic ? "static " : "")
            + FormatType((method as MethodInfo)?.ReturnType ?? typeof(void));
        ParameterInfo[] parameters = method.GetParameters();
        // One line for each number of arguments that a call can have.
        for (int count = parameters.Count(parameter => !parameter.IsOptional); count <= parameters.Length; count++)
        {
            string list = string.Join(", ", parameters.Take(count).Select(FormatParameter));
            yield return $"{method.Name}({list}): {result}";
        }
    }

    private static string FormatParameter(ParameterInfo parameter) =>
        $"{FormatType(parameter.ParameterType)} {parameter.Name}"
        + (parameter.IsOptional ? $" = {parameter.DefaultValue ?? "default"}" : "");

    private static string FormatType(Type type) => type.IsGenericType
        ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GenericTypeArguments.Select(FormatType))}>"
        : type.Name;
}
