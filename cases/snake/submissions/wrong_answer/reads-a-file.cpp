// Mistake: the line that read a test from a file was left in.
#include <cstdio>

int n, k, l, last_seen[102][102];
bool apple[102][102];
char turns[10200];

int main() {
    freopen("input.txt", "r", stdin);
    scanf("%d %d", &n, &k);
    for (int i = 0, r, c; i < k; i++) scanf("%d %d", &r, &c), apple[r][c] = true;
    scanf("%d", &l);
    for (int i = 0, x; i < l; i++) scanf("%d", &x), scanf(" %c", &turns[x]);

    int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    int r = 1, c = 1, d = 0, size = 1, t = 0;
    do {
        last_seen[r][c] = t + 1;
        if (apple[r][c]) apple[r][c] = false, size++;
        if (turns[t]) d = (d + (turns[t] == 'D' ? 1 : 3)) % 4;
        r += dr[d], c += dc[d], t++;
    } while (r >= 1 && c >= 1 && r <= n && c <= n && last_seen[r][c] <= t - size);
    printf("%d\n", t);
}
