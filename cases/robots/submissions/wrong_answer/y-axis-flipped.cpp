// Mistake: uses y as a row number, so north leads towards y = 1.
#include <cstdio>

int a, b, n, m, arr[100][100], row[101], col[101], face[101];
int dy[4] = {-1, 0, 1, 0}, dx[4] = {0, 1, 0, -1};

bool forward(int id) {
    int r = row[id] + dy[face[id]], c = col[id] + dx[face[id]];
    if (r < 0 || c < 0 || r >= b || c >= a) {
        printf("Robot %d crashes into the wall", id);
        return false;
    }
    if (arr[r][c] != 0) {
        printf("Robot %d crashes into robot %d", id, arr[r][c]);
        return false;
    }
    arr[row[id]][col[id]] = 0;
    arr[row[id] = r][col[id] = c] = id;
    return true;
}

int main() {
    scanf("%d %d %d %d", &a, &b, &n, &m);
    for (int id = 1; id <= n; id++) {
        char ch;
        scanf("%d %d %c", &col[id], &row[id], &ch);
        arr[--row[id]][--col[id]] = id;
        if (ch == 'E') face[id] = 1;
        if (ch == 'S') face[id] = 2;
        if (ch == 'W') face[id] = 3;
    }
    for (int i = 0; i < m; i++) {
        int id, repeat;
        char ch;
        scanf("%d %c %d", &id, &ch, &repeat);
        for (int j = 0; j < repeat; j++) {
            if (ch == 'L') face[id] = (face[id] + 3) % 4;
            else if (ch == 'R') face[id] = (face[id] + 1) % 4;
            else if (!forward(id)) return 0;
        }
    }
    printf("OK");
}
