/* Croft from C. Link to croft::c. */
#include <croft/c/croft.h>

#include <stdio.h>
#include <stdlib.h>

static void must(CroftStatus status) {
    if (status != CROFT_OK) {
        puts(croft_error());
        exit(1);
    }
}

int main(void) {
    CroftWorld* world = NULL;
    must(croft_create("map.rows = ['....#..T', '....+...']\nspawn = [{ kind = 'colonist', at = [0, 0] }]", 1, &world));

    const CroftCell home = {0, 0};
    const CroftCell wood = {7, 0};
    const CroftCell* cells = NULL;
    size_t count = 0;
    must(croft_path(world, home, wood, CROFT_COLONIST, &cells, &count));
    printf("the way to the tree has %zu cells\n", count);

    must(croft_command(world, "{ do = 'chop', at = [7, 0] }"));
    must(croft_step(world, 100));
    const CroftThing* things = NULL;
    must(croft_nearest(world, "log", home, 5, &things, &count));
    printf("%zu log, at x = %.0f\n", count, (double)things[0].x);

    if (croft_command(world, "{ do = 'chop', at = [70, 0] }") == CROFT_BAD_INPUT) {
        puts(croft_error());
    }
    return croft_close(world);
}

// Output:
// the way to the tree has 8 cells
// 1 log, at x = 7
// the cell [70, 0] is off the map, which runs from [0, 0] to [7, 1]
