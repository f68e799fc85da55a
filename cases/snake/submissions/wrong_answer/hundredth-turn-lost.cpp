// Mistake: stores the turns from index 1, but stops using them at index 100.
#include <cstdio>

const int MAX_TURNS = 100;
struct Turn { int time; char side; } turns[MAX_TURNS + 1];
struct Cell { bool apple, snake; } cells[102][102];
Cell *parts[10200];

int main() {
    int n, k, l;
    scanf("%d %d", &n, &k);
    for (int i = 1, r, c; i <= k; i++) scanf("%d %d", &r, &c), cells[r][c].apple = true;
    scanf("%d", &l);
    for (int i = 1; i <= l; i++) scanf("%d %c", &turns[i].time, &turns[i].side);

    int r = 1, c = 1, dr = 0, dc = 1, time = 0, first = 0, next = 1;
    (parts[0] = &cells[1][1])->snake = true;
    while (true) {
        Cell *head = parts[++time] = &cells[r += dr][c += dc];
        if (r < 1 || r > n || c < 1 || c > n || head->snake) break;
        if (!head->apple) parts[first++]->snake = false;
        *head = {false, true};
        if (next < MAX_TURNS && turns[next].time == time) {
            int sign = turns[next++].side == 'D' ? 1 : -1, old = dr;
            dr = sign * dc;
            dc = -sign * old;
        }
    }
    printf("%d\n", time);
}
