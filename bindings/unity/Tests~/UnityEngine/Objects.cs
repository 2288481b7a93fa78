// Mocks of the parts of UnityEngine that the package uses. Each public signature is as in Unity 2021.3 and 6.
// Members that Unity lacks are internal, or in the namespace Mocks.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using Mocks;

namespace UnityEngine
{
    public class MissingReferenceException : SystemException { }

    public class Object
    {
        private bool isDestroyed;

        public virtual string name { get; set; } = "";

        /// <summary>A destroyed object equals null.</summary>
        public static bool operator ==(Object x, Object y) =>
            ReferenceEquals(x is { isDestroyed: false } ? x : null, y is { isDestroyed: false } ? y : null);

        public static bool operator !=(Object x, Object y) => !(x == y);

        public static void DestroyImmediate(Object obj)
        {
            if (obj is GameObject gameObject)
            {
                foreach (Transform child in gameObject.transform.Children) DestroyImmediate(child.gameObject);
                foreach (Component part in gameObject.GetComponents<Component>().Reverse()) DestroyImmediate(part);
            }
            if (obj is MonoBehaviour && MockScene.IsPlaying) obj.SendMessage("OnDestroy");
            MockScene.Components.RemoveAll(component => ReferenceEquals(component, obj));
            obj.isDestroyed = true;
        }

        public override bool Equals(object other) => ReferenceEquals(this, other);

        public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed class GameObject : Object
    {
        public GameObject(string name) : this(name, Type.EmptyTypes) { }

        public GameObject(string name, params Type[] components)
        {
            this.name = name;
            transform = AddComponent<Transform>();
            foreach (Type type in components) AddComponent(type);
        }

        public Transform transform { get; }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            // CompositeCollider2D has [RequireComponent(typeof(Rigidbody2D))].
            if (componentType == typeof(CompositeCollider2D) && GetComponent<Rigidbody2D>() == null)
            {
                AddComponent<Rigidbody2D>();
            }
            var component = (Component)Activator.CreateInstance(componentType);
            component.gameObject = this;
            MockScene.Components.Add(component);
            if (MockScene.IsPlaying) component.SendMessage("Awake");
            return component;
        }

        public T GetComponent<T>()
        {
            foreach (Component component in MockScene.Components)
            {
                if (component is T match && component.gameObject == this) return match;
            }
            return default;
        }

        public T[] GetComponents<T>() =>
            MockScene.Components.Where(component => component.gameObject == this).OfType<T>().ToArray();
    }

    public class Component : Object
    {
        private GameObject owner;

        public GameObject gameObject
        {
            get => this != null ? owner : throw new MissingReferenceException();
            internal set => owner = value;
        }

        public override string name => gameObject.name;

        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public T[] GetComponents<T>() => gameObject.GetComponents<T>();

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    }

    public class Transform : Component, System.Collections.IEnumerable
    {
        public Transform parent { get; private set; }

        public Transform root => parent != null ? parent.root : this;

        public Vector3 localPosition { get; set; }

        public Quaternion localRotation { get; set; } = Quaternion.Euler(0, 0, 0);

        public Vector3 position
        {
            get => TransformPoint(default);
            set => localPosition = parent != null ? parent.InverseTransformPoint(value) : value;
        }

        internal Transform[] Children =>
            MockScene.Components.OfType<Transform>().Where(other => other.parent == this).ToArray();

        public Vector3 TransformPoint(Vector3 position)
        {
            Vector3 inParent = localRotation * position + localPosition;
            return parent != null ? parent.TransformPoint(inParent) : inParent;
        }

        public Vector3 InverseTransformPoint(Vector3 position) => Quaternion.Inverse(localRotation)
            * ((parent != null ? parent.InverseTransformPoint(position) : position) - localPosition);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            Vector3 before = position;
            this.parent = parent;
            if (worldPositionStays) position = before;
        }

        public bool IsChildOf(Transform parent) =>
            this == parent || this.parent != null && this.parent.IsChildOf(parent);

        public System.Collections.IEnumerator GetEnumerator() => Children.GetEnumerator();
    }

    public sealed class RectTransform : Transform { }

    public class Behaviour : Component { }

    public class MonoBehaviour : Behaviour { }

    public sealed class Camera : Behaviour
    {
        public static Camera main => MockScene.Components.OfType<Camera>().FirstOrDefault();

        public bool orthographic { get; set; } = true;

        public float orthographicSize { get; set; } = 5;

        public float fieldOfView { get; set; } = 60;

        public float aspect { get; set; } = 2;

        public float nearClipPlane { get; set; } = 0.3f;

        public float farClipPlane { get; set; } = 1000;

        /// <summary>The ray starts on the near plane.</summary>
        public Ray ViewportPointToRay(Vector3 pos)
        {
            float halfHeight =
                orthographic ? orthographicSize : nearClipPlane * MathF.Tan(fieldOfView * MathF.PI / 360);
            var start = new Vector3((2 * pos.x - 1) * halfHeight * aspect, (2 * pos.y - 1) * halfHeight, nearClipPlane);
            Vector3 direction = transform.TransformPoint(orthographic ? new Vector3(0, 0, 1) : start);
            return new Ray(transform.TransformPoint(start), direction - transform.position);
        }
    }

    public class Renderer : Component
    {
        public int sortingOrder { get; set; }
    }

    public class Time
    {
        public static float deltaTime => 1;
    }

    public class Application
    {
        public static event Action quitting
        {
            add => MockScene.Quitting += value;
            remove => MockScene.Quitting -= value;
        }

        public static bool isPlaying => MockScene.IsPlaying;
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public bool isLoaded => true;

        public GameObject[] GetRootGameObjects() => MockScene.Components.OfType<Transform>()
            .Where(transform => transform.parent == null).Select(transform => transform.gameObject).ToArray();
    }

    public class SceneManager
    {
        public static int sceneCount => 1;

        public static Scene GetSceneAt(int index) => default;
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    [Serializable]
    public class UnityEvent<T0>
    {
        private UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;

        public void RemoveAllListeners() => listeners = null;

        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}
