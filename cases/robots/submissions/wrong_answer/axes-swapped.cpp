// Mistake: reads the first line as rows and columns, but it gives the width first.
#include <cstdio>

struct Robot { int r, c, d; } robot[105];
int field[105][105];
int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int main() {
    int rows, cols, n, m;
    scanf("%d %d %d %d", &rows, &cols, &n, &m);
    for (int i = 1; i <= n; i++) {
        char h;
        scanf("%d %d %c", &robot[i].c, &robot[i].r, &h);
        robot[i].d = h == 'N' ? 0 : h == 'E' ? 1 : h == 'S' ? 2 : 3;
        field[robot[i].r][robot[i].c] = i;
    }
    for (int k = 0; k < m; k++) {
        int id, cnt;
        char op;
        scanf("%d %c %d", &id, &op, &cnt);
        Robot &me = robot[id];
        if (op == 'L') me.d = (me.d + 3 * cnt) % 4;
        else if (op == 'R') me.d = (me.d + cnt) % 4;
        else for (int s = 0; s < cnt; s++) {
            int nr = me.r + dr[me.d], nc = me.c + dc[me.d];
            if (nr < 1 || nr > rows || nc < 1 || nc > cols) {
                printf("Robot %d crashes into the wall\n", id);
                return 0;
            }
            if (field[nr][nc]) {
                printf("Robot %d crashes into robot %d\n", id, field[nr][nc]);
                return 0;
            }
            field[me.r][me.c] = 0;
            field[nr][nc] = id;
            me.r = nr;
            me.c = nc;
        }
    }
    puts("OK");
}
