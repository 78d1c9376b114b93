// Command client-gocql runs workloads to order with gocql.
// benches/src/driver/client.rs describes the dialogue.
package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gocql/gocql"
)

const keys = 64

type plain struct {
	id     gocql.UUID
	amount int64
	name   string
	seen   int64
	weight float64
}

func main() {
	cluster := gocql.NewCluster(os.Args[1])
	cluster.ProtoVersion = 4
	cluster.NumConns = 1
	cluster.Consistency = gocql.LocalQuorum
	session := value(cluster.CreateSession())
	var sample []plain
	read(session.Query("SELECT * FROM helenus_bench.plain LIMIT "+strconv.Itoa(keys)), func(row plain) {
		sample = append(sample, row)
	})
	for orders := bufio.NewScanner(os.Stdin); orders.Scan(); {
		order := strings.SplitN(orders.Text(), " ", 7)
		concurrency, count := value(strconv.Atoi(order[3])), value(strconv.Atoi(order[4]))
		spread(concurrency, count, order[5] == "true", operation(session, order[0], order[6], sample))
	}
}

// operation returns a function that does one operation and says how many rows it handled.
func operation(session *gocql.Session, verb, text string, sample []plain) func(int) int {
	return map[string]func(int) int{
		"write": func(n int) int {
			row := &sample[n%keys]
			query := session.Query(text, row.id, row.amount, row.name, row.seen, row.weight)
			defer query.Release()
			return value(1, query.Exec())
		},
		"read": func(n int) int {
			return read(session.Query(text, gocql.UUID{15: byte(n % keys)}), func(plain) {})
		},
		"stream": func(int) int { return read(session.Query(text), func(plain) {}) },
	}[verb]
}

func read(query *gocql.Query, use func(plain)) int {
	defer query.Release()
	var row plain
	rows, count := query.Iter(), 0
	for ; rows.Scan(&row.id, &row.amount, &row.name, &row.seen, &row.weight); count++ {
		use(row)
	}
	return value(count, rows.Close())
}

func spread(concurrency, count int, timed bool, operation func(int) int) {
	rows, micros := make([]int, concurrency), make([]int64, count)
	var workers sync.WaitGroup
	workers.Add(concurrency)
	for worker := range concurrency {
		go func() {
			defer workers.Done()
			for n := worker; n < count; n += concurrency {
				var start time.Time
				if timed {
					start = time.Now()
				}
				rows[worker] += operation(n)
				if timed {
					micros[n] = time.Since(start).Microseconds()
				}
			}
		}()
	}
	workers.Wait()
	total := 0
	for _, some := range rows {
		total += some
	}
	slices.Sort(micros)
	fmt.Println(total, micros[count*99/100])
}

func value[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
