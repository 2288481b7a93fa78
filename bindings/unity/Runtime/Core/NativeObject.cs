using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Tilewright
{
    /// <summary>
    /// Owns one of the library's objects, which any thread may use. Dispose it to free its memory at once;
    /// otherwise the garbage collector does.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private int id;

        private protected NativeObject(int id) => this.id = id;

        /// <summary>Frees an object that was not disposed.</summary>
        ~NativeObject() => Release();

        /// <summary>Whether it has been disposed.</summary>
        public bool IsDisposed => id == 0;

        private protected int Id
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => id != 0 ? id : ThrowDisposed();
        }

        /// <summary>Frees the object. What was made from it lives on, and a second call does nothing.</summary>
        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        private protected abstract int Free(int id);

        private int ThrowDisposed() => throw new ObjectDisposedException(GetType().Name);

        private void Release()
        {
            int ownedId = Interlocked.Exchange(ref id, 0);
            if (ownedId != 0) Free(ownedId);
        }
    }
}
