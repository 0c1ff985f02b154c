/* Guess the number. Build: cc -O2 solution.c */
#include <stdio.h>

/* The number is at least low, and less than high. */
static void search(int low, int high) {
    int guess = (low + high) / 2;
    char reply;
    printf("%d\n", guess);
    fflush(stdout); /* or the judge would never see the guess */
    if (scanf(" %c", &reply) != 1 || reply == '=')
        return;
    if (reply == '<')
        search(low, guess);
    else
        search(guess, high);
}

int main(void) {
    int n;
    if (scanf("%d", &n) == 1)
        search(0, n);
    return 0;
}
