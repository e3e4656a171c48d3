/* Rust's std takes random bytes from bcryptprimitives.dll, which Wine 8 lacks. */

unsigned char SystemFunction036(void *bytes, unsigned long length); /* RtlGenRandom */

__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long length) {
    return SystemFunction036(bytes, length);
}
