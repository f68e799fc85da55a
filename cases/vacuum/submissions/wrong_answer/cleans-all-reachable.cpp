// Mistake: the loop goes on after the recursive call returns, so the robot never really stops.
#include <cstdio>

int place[50][50], cnt;
const int mr[] = {-1, 0, 1, 0}, mc[] = {0, 1, 0, -1};

void dfs(int r, int c, int dir) {
    if (place[r][c] == 0) {
        place[r][c] = -1;
        ++cnt;
    }
    for (int i = 3; i >= 0; --i) {
        int nd = (dir + i) % 4;
        if (place[r + mr[nd]][c + mc[nd]] == 0) dfs(r + mr[nd], c + mc[nd], nd);
    }
    int back = (dir + 2) % 4;
    if (place[r + mr[back]][c + mc[back]] != 1) dfs(r + mr[back], c + mc[back], dir);
}

int main() {
    int h, w, r, c, dir;
    scanf("%d %d %d %d %d", &h, &w, &r, &c, &dir);
    for (int i = 0; i < h; ++i)
        for (int j = 0; j < w; ++j) scanf("%d", place[i] + j);
    dfs(r, c, dir);
    printf("%d\n", cnt);
}
