/* What Rust's msvc target expects of Microsoft's static C runtime, and no more. */

typedef void (*Constructor)(void);
#define IN(name) __attribute__((section(name), used))

/* The linker sorts sections by name, so each pair brackets a table. */
IN(".CRT$XCA") static Constructor constructors = 0;
IN(".CRT$XCZ") static Constructor constructors_end = 0;
IN(".CRT$XLA") static Constructor tls_callbacks = 0;
IN(".CRT$XLZ") static Constructor tls_callbacks_end = 0;
IN(".tls") char _tls_start = 0;
IN(".tls$ZZZ") char _tls_end = 0;

unsigned _tls_index;
const struct {
    void *start, *end, *index, *callbacks;
    unsigned zero_fill, flags;
} _tls_used = {&_tls_start, &_tls_end, &_tls_index, &tls_callbacks + 1, 0, 0};

int _fltused = 1;

/* A panic is a C++ exception, whose type must point at this table. Nothing calls through it. */
void *type_info_vtable[2] __asm__("\"??_7type_info@@6B@\"") = {0};

void construct(void) {
    for (Constructor volatile *next = &constructors; next < &constructors_end; next++)
        if (*next) (*next)();
}

/* Procedural macros are DLLs. */
int _DllMainCRTStartup(void *dll, unsigned reason, void *reserved) {
    enum { PROCESS_ATTACH = 1 };
    (void)dll, (void)reserved;
    if (reason == PROCESS_ATTACH) construct();
    return 1;
}

/* The stack probe is mingw's, and the rest of the runtime is Wine's. */
__asm__(".text\n"
        ".globl __chkstk\n"
        "__chkstk: jmp ___chkstk_ms\n"
        ".section .drectve\n"
        ".ascii \" /defaultlib:vcruntime140 /defaultlib:ucrtbase\"\n"
        ".text");
