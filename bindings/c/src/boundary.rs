//! Checks what comes across the boundary, and lets no panic back over it.

use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

/// What a call came to. Later versions may add statuses.
pub type Status = i32;
/// It worked.
pub const DRYSPELL_OK: Status = 0;
/// The rules, a name, a value or a save was refused.
pub const DRYSPELL_REFUSED: Status = 1;
/// A pointer was null, a handle was of another kind, or text was not UTF-8.
pub const DRYSPELL_BAD_ARGUMENT: Status = 2;
/// A fault in dryspell itself. Free the game, and please report it.
pub const DRYSPELL_INTERNAL: Status = 3;

pub(crate) struct Fault(Status, String);
pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl From<dryspell::Error> for Fault {
    fn from(error: dryspell::Error) -> Self {
        Self(DRYSPELL_REFUSED, error.to_string())
    }
}

pub(crate) fn bad(cause: &str) -> Fault {
    Fault(DRYSPELL_BAD_ARGUMENT, cause.into())
}

thread_local! {
    static ERROR: RefCell<CString> = RefCell::default();
}

/// Why the last call on this thread that failed did. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn dryspell_error() -> *const c_char {
    ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[inline]
pub(crate) fn guard(call: impl FnOnce() -> Result<()>) -> Status {
    let done = catch_unwind(AssertUnwindSafe(call));
    let Err(Fault(status, message)) =
        done.unwrap_or_else(|_| Err(Fault(DRYSPELL_INTERNAL, "dryspell panicked".into())))
    else {
        return DRYSPELL_OK;
    };
    _ = ERROR.try_with(|error| {
        error.replace(CString::new(message.replace('\0', "\\0")).unwrap_or_default())
    });
    status
}

/// Text from C. Whoever makes one promises that it is null, or ends in a zero byte and outlives the call.
#[inline]
pub(crate) unsafe fn text<'a>(text: *const c_char) -> Result<&'a str> {
    // SAFETY: passed on to the caller.
    unsafe { optional(text) }?.ok_or_else(|| bad("some text is null"))
}

#[inline]
pub(crate) unsafe fn optional<'a>(text: *const c_char) -> Result<Option<&'a str>> {
    // SAFETY: it is not null, and the caller promises the rest.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|_| bad("some text is not UTF-8"))
}

/// Writes what `value` gives to `out`, which is checked first so that no roll is lost.
#[inline]
pub(crate) unsafe fn give<T>(out: *mut T, value: impl FnOnce() -> Result<T>) -> Result<()> {
    if out.is_null() {
        return Err(bad("the place for the result is null"));
    }
    // SAFETY: it is not null, and the caller promises that it can be written.
    value().map(|value| unsafe { out.write(value) })
}

/// What stands behind an opaque pointer. Every kind begins with its tag.
#[repr(C)]
struct Tagged<T> {
    tag: u64,
    value: T,
}

pub(crate) trait Handle: Sized {
    const TAG: u64;
    const MISFIT: &'static str;

    fn into_handle(self) -> *mut Self {
        Box::into_raw(Box::new(Tagged { tag: Self::TAG, value: self })).cast()
    }

    /// The caller promises that `handle` is null or a live handle of any kind.
    #[inline]
    unsafe fn at(handle: *const Self) -> Result<*mut Self> {
        let tagged = handle.cast_mut().cast::<Tagged<Self>>();
        // SAFETY: a handle of any kind begins with a tag, and one with this tag is of this kind.
        unsafe {
            let fits = !handle.is_null() && handle.cast::<u64>().read() == Self::TAG;
            if fits { Ok(&raw mut (*tagged).value) } else { Err(bad(Self::MISFIT)) }
        }
    }

    /// As for [`Self::at`], and nothing may use the handle afterwards.
    unsafe fn free(handle: *mut Self) -> Status {
        // SAFETY: the tag shows that `into_handle` made it.
        let free = || unsafe {
            Self::at(handle).map(|_| drop(Box::from_raw(handle.cast::<Tagged<Self>>())))
        };
        if handle.is_null() { DRYSPELL_OK } else { guard(free) }
    }
}
