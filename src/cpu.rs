//! The one place that asks which vector instructions the processor has, and helpers that use them.

/// The instructions that a day may use. Holding a value proves that the processor has them.
#[derive(Clone, Copy, Debug)]
pub enum BackEnd {
    Portable,
    /// AVX2, with BMI1, BMI2 and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2(Detected),
    #[cfg(target_arch = "aarch64")]
    Neon(Detected),
}

/// Only this module can make one.
#[derive(Clone, Copy, Debug)]
pub struct Detected(());

impl BackEnd {
    #[inline]
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            return Self::Avx2(Detected(()));
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Self::Neon(Detected(()));
        }
        Self::Portable
    }

    /// Calls plain code that the compiler may vectorise with these instructions. It can only do so
    /// for what it inlines, so [`vectorised`] marks `work` as `#[inline(always)]`.
    #[inline]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx2(_) = self {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: the variant proves that the processor has these features.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}

/// Works out an expression with the fastest back end. All it calls should be `#[inline(always)]`.
macro_rules! vectorised {
    ($work:expr) => {
        $crate::cpu::BackEnd::fastest().run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorised;

/// A bit for each of the `lanes` that passes `test`, with the first lane's as the lowest.
#[inline(always)]
pub fn bits_where<T: Copy>(lanes: &[T; 16], test: impl Fn(T) -> bool) -> u64 {
    let flags = lanes.map(|lane| if test(lane) { u8::MAX } else { 0 });
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2, and `flags` has the 16 bytes that are read.
    unsafe {
        use std::arch::x86_64::*;
        _mm_movemask_epi8(_mm_loadu_si128(flags.as_ptr().cast())) as u64
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        // Byte `i` keeps its bit `i`, and multiplying adds all eight up in the top byte.
        let gather = |half: u64| (half & 0x8040_2010_0804_0201).wrapping_mul(u64::MAX / 255) >> 56;
        let flags = u128::from_le_bytes(flags);
        gather(flags as u64) | gather((flags >> 64) as u64) << 8
    }
}

/// The places of the bits in `set`, from the lowest up.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(place)
    })
}
