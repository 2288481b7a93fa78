using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Mocks
{
    /// <summary>Unity's serialization rules, from "Script serialization" in its manual.</summary>
    public static class MockSerializer
    {
        private const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        public static IEnumerable<FieldInfo> GetSerializedFields(Type type) => type == null
            ? Enumerable.Empty<FieldInfo>()
            : GetSerializedFields(type.BaseType).Concat(type.GetFields(Declared).Where(IsSerialized));

        /// <summary>The object as it is after being saved and loaded.</summary>
        public static T Clone<T>(T source)
        {
            object clone = Activator.CreateInstance(source.GetType());
            foreach (FieldInfo field in GetSerializedFields(source.GetType()))
            {
                field.SetValue(clone, CloneValue(field.GetValue(source), field.FieldType, IsReference(field)));
            }
            return (T)clone;
        }

        private static object CloneValue(object value, Type type, bool isReference)
        {
            if (type.IsPrimitive || type.IsEnum || typeof(Object).IsAssignableFrom(type)) return value;
            if (type == typeof(string)) return value ?? "";
            if (GetElementType(type) is Type elementType)
            {
                var list = (IList)Activator.CreateInstance(type);
                foreach (object item in (IList)value ?? Array.Empty<object>())
                {
                    list.Add(CloneValue(item, elementType, isReference));
                }
                return list;
            }
            // Only [SerializeReference] stores null, or an instance of a subclass.
            if (isReference) return value == null ? null : Clone(value);
            return Clone(value?.GetType() == type ? value : Activator.CreateInstance(type));
        }

        private static bool IsReference(FieldInfo field) => field.IsDefined(typeof(SerializeReference));

        private static bool IsSerialized(FieldInfo field) => !field.IsNotSerialized && !field.IsInitOnly
            && (IsReference(field)
                || (field.IsPublic || field.IsDefined(typeof(SerializeField)))
                && IsSerializable(GetElementType(field.FieldType) ?? field.FieldType));

        private static bool IsSerializable(Type type) =>
            type.IsPrimitive || type.IsEnum || type == typeof(string) || typeof(Object).IsAssignableFrom(type)
            || type.IsSerializable && !type.IsAbstract && type.Assembly != typeof(object).Assembly;

        private static Type GetElementType(Type type) =>
            type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>)
                ? type.GenericTypeArguments[0]
                : null;
    }
}
