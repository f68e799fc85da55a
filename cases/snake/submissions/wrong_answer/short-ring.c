// Mistake: the ring holds 99 cells, but 100 apples make the snake 101 long.
#include <stdio.h>

#define RING 99
int ring[RING] = {101 * 1 + 1}, grid[103 * 101];
char plan[10200];

int main(void) {
    int n, k, r, c;
    scanf("%d %d", &n, &k);
    for (; k; k--) scanf("%d %d", &r, &c), grid[101 * r + c] = 1;
    for (scanf("%d", &k); k; k--) scanf("%d", &r), scanf(" %c", plan + r);

    int t = 0, d = 0, size = 1;
    for (r = c = 1;;) {
        r += d == 1 ? 1 : d == 3 ? -1 : 0;
        c += d == 0 ? 1 : d == 2 ? -1 : 0;
        int head = 101 * r + c, hit = r < 1 || c < 1 || r > n || c > n;
        for (int i = 0; i < size; i++) hit |= ring[(t - i) % RING] == head;
        t++;
        if (hit) break;
        ring[t % RING] = head;
        size += grid[head];
        grid[head] = 0;
        if (plan[t]) d = (d + (plan[t] == 'D' ? 1 : 3)) % 4;
    }
    printf("%d\n", t);
}
