/* A program's entry point. It has a file of its own because a DLL has no `main`. */

void construct(void), exit(int);
int main(int, char **);

/* Rust asks Windows for the arguments itself. */
void mainCRTStartup(void) {
    construct();
    exit(main(0, 0));
}
