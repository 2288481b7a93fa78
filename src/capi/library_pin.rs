//! Keeps the library loaded while it may have threads, by holding a loader reference to it.
//! Otherwise a host that unloads it without stopping the jobs would unmap code that is running.

use std::sync::Mutex;

use crate::base::lock::ignore_poison;

/// The address of our own reference to the library, or 0.
static REFERENCE: Mutex<usize> = Mutex::new(0);

/// Pins the library, then runs `start`, which may spawn a thread.
pub fn pin_and_run<T>(start: impl FnOnce() -> T) -> T {
    let mut reference = ignore_poison(REFERENCE.lock());
    if *reference == 0 {
        *reference = loader::retain((&raw const REFERENCE).cast()).expose_provenance();
    }
    start()
}

/// Runs `stop`, which joins every thread, then unpins the library.
pub fn run_and_unpin(stop: impl FnOnce()) {
    let mut reference = ignore_poison(REFERENCE.lock());
    stop();
    if *reference != 0 {
        let library = std::ptr::with_exposed_provenance_mut(std::mem::take(&mut *reference));
        // SAFETY: it came from `retain`, and the caller's own reference keeps this code loaded.
        unsafe { loader::release(library) };
    }
}

#[cfg(unix)]
mod loader {
    use std::ffi::c_void;

    pub use libc::dlclose as release;

    /// A new reference to the library that holds `address`, or null if it is part of the program.
    pub fn retain(address: *const c_void) -> *mut c_void {
        // SAFETY: zeros are a valid `Dl_info`, and dladdr() gives a name when it succeeds.
        unsafe {
            let mut info = std::mem::zeroed();
            match libc::dladdr(address, &mut info) {
                0 => std::ptr::null_mut(),
                _ => libc::dlopen(info.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD),
            }
        }
    }
}

/// cbindgen:ignore
#[cfg(windows)]
mod loader {
    use std::ffi::c_void;

    const FROM_ADDRESS: u32 = 4;

    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, name: *const c_void, module: &mut *mut c_void) -> i32;
        #[link_name = "FreeLibrary"]
        pub fn release(module: *mut c_void) -> i32;
    }

    pub fn retain(address: *const c_void) -> *mut c_void {
        let mut module = std::ptr::null_mut();
        // SAFETY: with this flag the name is any address, which is not read.
        unsafe { GetModuleHandleExW(FROM_ADDRESS, address, &mut module) };
        module
    }
}

#[cfg(not(any(unix, windows)))]
mod loader {
    use std::ffi::c_void;

    pub fn retain(_: *const c_void) -> *mut c_void {
        std::ptr::null_mut()
    }

    pub unsafe fn release(_: *mut c_void) {}
}
