// A large colony makes and frees jobs, routes and tiles on every thread, and mimalloc does that faster than the C
// library. The choice is the program's: the libraries set nothing for the whole process.
#include <mimalloc-new-delete.h>
