// Mistake: any cell that is not 0 counts as a wall behind it, clean floor included.
#include <cstdio>

int N, M, map[51][51], answer;
int dr[4] = {-1, 0, 1, 0}, dc[4] = {0, 1, 0, -1};

void clean(int r, int c, int d) {
    map[r][c] = 2;
    answer++;
    for (int i = 0; i < 4; i++) {
        d = d == 0 ? 3 : d - 1;
        if (!map[r + dr[d]][c + dc[d]]) return clean(r + dr[d], c + dc[d], d);
    }
    if (map[r - dr[d]][c - dc[d]]) return;
    clean(r - dr[d], c - dc[d], d);
}

int main() {
    int r, c, d;
    scanf("%d %d %d %d %d", &N, &M, &r, &c, &d);
    for (int i = 0; i < N; i++)
        for (int j = 0; j < M; j++) scanf("%d", &map[i][j]);
    clean(r, c, d);
    printf("%d", answer);
}
